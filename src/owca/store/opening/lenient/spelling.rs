//! Accepts other spellings of column names, items, roles and numbers. To accept a new spelling of a
//! column or an item, add it to one of the lists below.

use crate::owca::store::format::csv::Cell;
use crate::owca::store::format::files::{self, SaveFile};
use crate::owca::store::format::record::Record;

/// Each entry has a file name, a column of that file, and another name for the column. The other
/// name is used only if the usual name is missing.
const COLUMN_ALIASES: [(&str, &str, &str); 10] = [
    ("user.csv", "oc", "coin"),
    ("monster.csv", "atk_power", "atk"),
    ("monster.csv", "def_power", "def"),
    ("monster_inventory.csv", "user_id", "id"),
    ("monster_inventory.csv", "monster_id", SPECIES_NAME_COLUMN),
    ("item_shop.csv", "stock", "stok"),
    ("item_shop.csv", "price", "harga"),
    ("monster_shop.csv", "monster_id", "id"),
    ("monster_shop.csv", "stock", "stok"),
    ("monster_shop.csv", "price", "harga"),
];

/// Some saved games have a column with this name. It contains a species' name instead of its id.
pub const SPECIES_NAME_COLUMN: &str = "monster";

/// The accepted spellings of each item. The first spelling is the one that the game writes.
const ITEM_SPELLINGS: [&[&str]; 4] = [
    &["strength", "strengh", "atk"],
    &["resilience", "resillience", "res", "def"],
    &["healing", "heal", "health"],
    &["monster_ball", "monsterball", "ball"],
];

const ROLES: [&str; 2] = ["agent", "admin"];

/// Finds `column` among the column `names` of a header, by its usual name or by its other accepted
/// name. The caller must first call [`normalize_name`] on each of the `names`.
pub fn find_column(file: &SaveFile, column: &str, names: &[String]) -> Option<usize> {
    let position_of = |spelling: &str| {
        let spelling = normalize_name(spelling);
        names.iter().position(|name| *name == spelling)
    };
    if let Some(position) = position_of(column) {
        return Some(position);
    }
    for (its_file, its_column, other_name) in COLUMN_ALIASES {
        if its_file == file.name && its_column == column {
            return position_of(other_name);
        }
    }
    None
}

/// Changes each item, role and number in a row to its usual spelling. A cell that is not understood
/// stays unchanged.
pub fn fix_spelling(file: &SaveFile, record: &mut Record<'_>) {
    for &(column, position) in &record.header.known {
        let cell = &record.cells[position];
        let usual = match column {
            "username" | "password" => None,
            "type" if file.name == files::SPECIES.name => None,
            "type" => usual_item_name(cell).map(Cell::from),
            "role" => usual_role_name(cell).map(Cell::from),
            // All the other columns contain numbers. A cell with only digits needs no change.
            _ if cell.chars().all(|c| c.is_ascii_digit()) => None,
            _ => parse_number(cell).map(|number| Cell::from(number.to_string())),
        };
        if let Some(usual) = usual {
            record.cells[position] = usual;
        }
    }
}

fn usual_item_name(cell: &str) -> Option<&'static str> {
    let usual_for = |name: &str| {
        let spellings = ITEM_SPELLINGS
            .iter()
            .find(|spellings| spellings.contains(&name))?;
        Some(spellings[0])
    };
    usual_for(cell).or_else(|| usual_for(&normalize_name(cell).replace("potion", "")))
}

fn usual_role_name(cell: &str) -> Option<&'static str> {
    let cell = normalize_name(cell);
    ROLES.iter().copied().find(|role| *role == cell)
}

/// Reads a whole number. It also accepts the forms that spreadsheets write: `100.0`, `100,00` and
/// `1.00E+02` all mean 100.
pub fn parse_number(cell: &str) -> Option<u64> {
    let cell = cell.trim();
    let (digits, exponent) = cell.split_once("E+").unwrap_or((cell, "0"));
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // `E+02` moves the decimal point 2 digits to the right. If there are too few digits after the
    // point, as in `1E+13`, `get` returns `None`. Such a number is refused, because the spreadsheet
    // may have rounded it and lost its last digits.
    let exponent: usize = exponent.parse().ok()?;
    let (moved, fraction) = (decimals.get(..exponent)?, decimals.get(exponent..)?);
    // `1.000` means 1 in English, but a thousand in Indonesian. We cannot know which is meant, so
    // such a number is refused.
    let could_be_thousands = fraction.len() == 3;
    if could_be_thousands || fraction.chars().any(|digit| digit != '0') {
        return None;
    }
    format!("{whole}{moved}").parse().ok()
}

/// Returns the text in lower case, without spaces and underscores. `User ID` becomes `userid`.
pub fn normalize_name(text: &str) -> String {
    let kept = text.chars().filter(|c| !c.is_whitespace() && *c != '_');
    kept.map(|c| c.to_ascii_lowercase()).collect()
}
