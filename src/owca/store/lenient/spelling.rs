//! Other ways to spell a column, an item, a role or a number. To accept one more, add it to a table.

use crate::owca::rules::{Goods, Item, Role};

/// A file, one of its columns, and a name that stands in where that column is absent.
const COLUMNS: [(&str, &str, &str); 10] = [
    ("user.csv", "oc", "coin"),
    ("monster.csv", "atk_power", "atk"),
    ("monster.csv", "def_power", "def"),
    ("monster_inventory.csv", "user_id", "id"),
    ("monster_inventory.csv", "monster_id", SPECIES_NAME),
    ("item_shop.csv", "stock", "stok"),
    ("item_shop.csv", "price", "harga"),
    ("monster_shop.csv", "monster_id", "id"),
    ("monster_shop.csv", "stock", "stok"),
    ("monster_shop.csv", "price", "harga"),
];

/// The column that holds a species' name instead of its id.
pub const SPECIES_NAME: &str = "monster";

const ITEMS: [(Item, &[&str]); 4] = [
    (Item::Strength, &["strength", "strengh", "atk"]),
    (
        Item::Resilience,
        &["resilience", "resillience", "res", "def"],
    ),
    (Item::Healing, &["healing", "heal", "health"]),
    (Item::Ball, &["monster_ball", "monsterball", "ball"]),
];

/// Where `column` is among a header's `names`, which have been through [`squeezed`].
pub fn column(file: &str, column: &str, names: &[String]) -> Option<usize> {
    let position = |spelling: &str| {
        let spelling = squeezed(spelling);
        names.iter().position(|name| *name == spelling)
    };
    let mut stand_ins = COLUMNS
        .iter()
        .filter(|entry| (entry.0, entry.1) == (file, column));
    position(column).or_else(|| stand_ins.find_map(|entry| position(entry.2)))
}

pub fn item(cell: &str) -> Goods {
    let find = |name: &str| ITEMS.iter().find(|entry| entry.1.contains(&name));
    // Trying the cell as it is first spares most rows a new `String`.
    match find(cell).or_else(|| find(&squeezed(cell).replace("potion", ""))) {
        Some((item, _)) => Goods::Item(*item),
        None => Goods::Unknown(cell.to_string()),
    }
}

pub fn role(cell: &str) -> Option<Role> {
    match squeezed(cell).as_str() {
        "agent" => Some(Role::Agent),
        "admin" => Some(Role::Admin),
        _ => None,
    }
}

/// `100`, or a spreadsheet's `100.0`, `100,00` or `1.00E+02`.
pub fn number(cell: &str) -> Option<u64> {
    cell.parse()
        .ok()
        .or_else(|| spreadsheet_number(cell.trim()))
}

fn spreadsheet_number(cell: &str) -> Option<u64> {
    let (digits, exponent) = cell.split_once("E+").unwrap_or((cell, "0"));
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // `1E+13` has no decimals to shift: its last 13 digits may have been rounded away.
    let shift = exponent.parse().ok()?;
    let (shifted, fraction) = (decimals.get(..shift)?, decimals.get(shift..)?);
    // `1.000` is 1 in English and a thousand in Indonesian.
    let is_whole = fraction.len() != 3 && fraction.chars().all(|digit| digit == '0');
    format!("{whole}{shifted}")
        .parse()
        .ok()
        .filter(|_| is_whole)
}

/// In lower case, without spaces and underscores.
pub fn squeezed(text: &str) -> String {
    let kept = text.chars().filter(|c| !c.is_whitespace() && *c != '_');
    kept.map(|c| c.to_ascii_lowercase()).collect()
}
