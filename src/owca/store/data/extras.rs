//! Columns that a save has and the game does not use, such as a player's own notes.
//!
//! They must be written back, but the rules do not need them, so they are kept beside the world.
//! Each cell is stored with the index of its row, since the rules never move a row.

use std::collections::BTreeMap;

/// The extra columns of each file, by the file's name. All six files have an entry.
pub type Extras = BTreeMap<&'static str, Vec<ExtraColumn>>;

#[derive(Debug, Clone, Default, PartialEq, Hash)]
pub struct ExtraColumn {
    pub name: String,
    /// By the index of their row. Blank ones are left out, so they take no memory.
    pub cells: BTreeMap<usize, String>,
}

impl ExtraColumn {
    pub fn new(name: &str) -> ExtraColumn {
        ExtraColumn {
            name: name.to_string(),
            cells: BTreeMap::new(),
        }
    }

    /// A column with no name and no cell is not in use. Spreadsheets often add such columns.
    pub fn is_in_use(&self) -> bool {
        !self.name.is_empty() || !self.cells.is_empty()
    }
}
