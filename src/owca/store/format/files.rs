//! The six CSV files of a saved game, and their columns.

use std::collections::BTreeMap;
use std::io;

/// The bytes of each file of a saved game, by file name. A missing file has no entry.
pub type FileContents = BTreeMap<&'static str, Vec<u8>>;

const MAX_FILE_MIB: u64 = 256;

/// Describes one of the six CSV files of a saved game.
#[derive(Debug)]
pub struct SaveFile {
    pub name: &'static str,
    pub columns: &'static [&'static str],
    /// Whether loading fails if this file is missing or empty.
    pub is_required: bool,
}

pub const USERS: SaveFile = SaveFile {
    name: "user.csv",
    columns: &["id", "username", "password", "role", "oc"],
    is_required: true,
};

pub const SPECIES: SaveFile = SaveFile {
    name: "monster.csv",
    columns: &["id", "type", "atk_power", "def_power", "hp"],
    is_required: true,
};

pub const ITEMS: SaveFile = SaveFile {
    name: "item_inventory.csv",
    columns: &["user_id", "type", "quantity"],
    is_required: false,
};

pub const MONSTERS: SaveFile = SaveFile {
    name: "monster_inventory.csv",
    columns: &["user_id", "monster_id", "level"],
    is_required: false,
};

pub const ITEM_SHOP: SaveFile = SaveFile {
    name: "item_shop.csv",
    columns: &["type", "stock", "price"],
    is_required: false,
};

pub const MONSTER_SHOP: SaveFile = SaveFile {
    name: "monster_shop.csv",
    columns: &["monster_id", "stock", "price"],
    is_required: false,
};

pub const ALL_FILES: [SaveFile; 6] = [USERS, SPECIES, ITEMS, MONSTERS, ITEM_SHOP, MONSTER_SHOP];

/// Fails if a file of this size is too large. Saving checks this too, so that the game never writes
/// a file that it cannot load.
pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_MIB * 1024 * 1024 {
        let cause = format!("over {MAX_FILE_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(())
}
