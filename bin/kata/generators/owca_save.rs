//! Generates a random saved game for owca, as CSV files in the format that the assignment
//! describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::choices::RandomChoices;

/// Returns the six CSV files of a saved game, with paths inside `folder`. `agent` is the account of
/// a normal player, and `admin` is the account of an administrator. Each account is written as
/// `name;password`.
pub fn random_save_files(
    choices: &mut RandomChoices,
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
        // The player (user 2) always owns monster 1. If the player had no monster, the game would
        // ask the player to choose a monster. That question is part of the feature `register`, and
        // the input may not be allowed to use that feature.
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
