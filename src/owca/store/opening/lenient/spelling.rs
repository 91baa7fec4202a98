//! Other ways to spell a column, an item, a role or a number. For one more, add it to a table.

use crate::owca::store::format::csv::Cell;
use crate::owca::store::format::files::{self, SaveFile};
use crate::owca::store::format::record::Record;

/// A file, one of its columns, and another name that is accepted if that column is absent.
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

/// Each item's spellings, the usual one first.
const ITEMS: [&[&str]; 4] = [
    &["strength", "strengh", "atk"],
    &["resilience", "resillience", "res", "def"],
    &["healing", "heal", "health"],
    &["monster_ball", "monsterball", "ball"],
];

const ROLES: [&str; 2] = ["agent", "admin"];

/// Where one of a file's columns is among a header's `names`, which have been through [`normalized`].
pub fn find_column(file: &SaveFile, column: &str, names: &[String]) -> Option<usize> {
    let position_of = |spelling: &str| {
        let spelling = normalized(spelling);
        names.iter().position(|name| *name == spelling)
    };
    if let Some(position) = position_of(column) {
        return Some(position);
    }
    for (its_file, its_column, other_name) in COLUMNS {
        if its_file == file.name && its_column == column {
            return position_of(other_name);
        }
    }
    None
}

/// Puts each known cell in its usual spelling. One that is not understood is left as it is.
pub fn respell(file: &SaveFile, record: &mut Record<'_>) {
    for &(column, position) in &record.header.known {
        let cell = &record.cells[position];
        let usual = match column {
            "username" | "password" => None,
            "type" if file.name == files::SPECIES.name => None,
            "type" => item(cell).map(Cell::from),
            "role" => role(cell).map(Cell::from),
            // Every other column holds numbers.
            _ if cell.chars().all(|c| c.is_ascii_digit()) => None,
            _ => number(cell).map(|number| Cell::from(number.to_string())),
        };
        if let Some(usual) = usual {
            record.cells[position] = usual;
        }
    }
}

fn item(cell: &str) -> Option<&'static str> {
    let usual_for = |name: &str| {
        let spellings = ITEMS.iter().find(|spellings| spellings.contains(&name))?;
        Some(spellings[0])
    };
    usual_for(cell).or_else(|| usual_for(&normalized(cell).replace("potion", "")))
}

fn role(cell: &str) -> Option<&'static str> {
    let cell = normalized(cell);
    ROLES.iter().copied().find(|role| *role == cell)
}

/// `100`, or a spreadsheet's `100.0`, `100,00` or `1.00E+02`.
pub fn number(cell: &str) -> Option<u64> {
    let cell = cell.trim();
    let (digits, exponent) = cell.split_once("E+").unwrap_or((cell, "0"));
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // The exponent moves that many decimals in front of the point. `1E+13` has too few, so `get`
    // gives `None`: a spreadsheet may have rounded its last 13 digits away.
    let exponent: usize = exponent.parse().ok()?;
    let (moved, fraction) = (decimals.get(..exponent)?, decimals.get(exponent..)?);
    // `1.000` is 1 in English and a thousand in Indonesian.
    let could_be_thousands = fraction.len() == 3;
    if could_be_thousands || fraction.chars().any(|digit| digit != '0') {
        return None;
    }
    format!("{whole}{moved}").parse().ok()
}

/// In lower case, without spaces and underscores.
pub fn normalized(text: &str) -> String {
    let kept = text.chars().filter(|c| !c.is_whitespace() && *c != '_');
    kept.map(|c| c.to_ascii_lowercase()).collect()
}
