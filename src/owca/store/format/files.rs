//! The six files of a save, and their columns.

use std::collections::BTreeMap;
use std::io;

/// The bytes of a save's files, by name. A file that is missing has no entry.
pub type Contents = BTreeMap<&'static str, Vec<u8>>;

const LARGEST_MIB: u64 = 256;

#[derive(Debug)]
pub struct SaveFile {
    pub name: &'static str,
    pub columns: &'static [&'static str],
    /// Whether a save is refused without it.
    pub needed: bool,
}

pub const USERS: SaveFile = SaveFile {
    name: "user.csv",
    columns: &["id", "username", "password", "role", "oc"],
    needed: true,
};

pub const SPECIES: SaveFile = SaveFile {
    name: "monster.csv",
    columns: &["id", "type", "atk_power", "def_power", "hp"],
    needed: true,
};

pub const ITEMS: SaveFile = SaveFile {
    name: "item_inventory.csv",
    columns: &["user_id", "type", "quantity"],
    needed: false,
};

pub const MONSTERS: SaveFile = SaveFile {
    name: "monster_inventory.csv",
    columns: &["user_id", "monster_id", "level"],
    needed: false,
};

pub const ITEM_SHOP: SaveFile = SaveFile {
    name: "item_shop.csv",
    columns: &["type", "stock", "price"],
    needed: false,
};

pub const MONSTER_SHOP: SaveFile = SaveFile {
    name: "monster_shop.csv",
    columns: &["monster_id", "stock", "price"],
    needed: false,
};

pub const ALL: [SaveFile; 6] = [USERS, SPECIES, ITEMS, MONSTERS, ITEM_SHOP, MONSTER_SHOP];

/// A file that is too large is not read, and so must not be written either.
pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > LARGEST_MIB * 1024 * 1024 {
        let cause = format!("over {LARGEST_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(())
}
