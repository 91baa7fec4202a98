//! Generates a random saved game for owca, as CSV files in the format that the assignment
//! describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::choices::Choices;

/// Returns the six files of a save, with paths inside `folder`. `agent` and `admin` are accounts,
/// written as `name;password`.
pub fn random_save_files(
    choices: &mut Choices,
    folder: &Path,
    agent: &str,
    admin: &str,
) -> BTreeMap<PathBuf, Vec<u8>> {
    let oc = choices.number_below(5000);
    let users = format!("id;username;password;role;oc\n1;{admin};admin;0\n2;{agent};agent;{oc}\n");

    let mut species = String::from("id;type;atk_power;def_power;hp\n");
    let mut monsters = String::from("user_id;monster_id;level\n");
    let mut monster_shop = String::from("monster_id;stock;price\n");
    for id in 1..=1 + choices.number_below(8) {
        let name = choices.random_name();
        let (atk, def) = (10 + choices.number_below(60), choices.number_below(51));
        species += &format!(
            "{id};{name}-{id};{atk};{def};{}\n",
            40 + choices.number_below(160)
        );
        // The agent always gets the first monster. An agent with no monster must choose a first
        // monster in the game, and that choice belongs to the feature `register`.
        if id == 1 || choices.number_below(2) > 0 {
            monsters += &format!("2;{id};{}\n", 1 + choices.number_below(5));
        }
        if choices.number_below(2) > 0 {
            monster_shop += &format!(
                "{id};{};{}\n",
                choices.number_below(4),
                choices.number_below(900)
            );
        }
    }

    let mut items = String::from("user_id;type;quantity\n");
    let mut item_shop = String::from("type;stock;price\n");
    for item in ["strength", "resilience", "healing", "monster_ball"] {
        if choices.number_below(4) > 0 {
            items += &format!("2;{item};{}\n", choices.number_below(6));
        }
        if choices.number_below(4) > 0 {
            item_shop += &format!(
                "{item};{};{}\n",
                choices.number_below(30),
                choices.number_below(90)
            );
        }
    }

    let files = [
        ("user.csv", users),
        ("monster.csv", species),
        ("item_inventory.csv", items),
        ("monster_inventory.csv", monsters),
        ("item_shop.csv", item_shop),
        ("monster_shop.csv", monster_shop),
    ];
    BTreeMap::from(files.map(|(name, text)| (folder.join(name), text.into_bytes())))
}
