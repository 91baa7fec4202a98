//! Extra columns: columns in a saved game's CSV files that the rules do not use, such as a player's
//! own notes.
//!
//! Saving must not lose these columns, so they are kept in memory, separately from the `World`.
//! Each cell is stored with the index of its row. That index stays right, because the rules never
//! move a row.

use std::collections::BTreeMap;

/// The extra columns of each file, by the file's name. All six files have an entry.
pub type ExtraColumns = BTreeMap<&'static str, Vec<ExtraColumn>>;

#[derive(Debug, Clone, Default, PartialEq, Hash)]
pub struct ExtraColumn {
    pub name: String,
    /// The text of each cell, by the index of its row. Blank cells are not stored, to save memory.
    pub cells: BTreeMap<usize, String>,
}

impl ExtraColumn {
    pub fn new(name: &str) -> ExtraColumn {
        ExtraColumn {
            name: name.to_string(),
            cells: BTreeMap::new(),
        }
    }

    /// Whether the column has a name or any text. Spreadsheets often add columns that have neither.
    pub fn is_in_use(&self) -> bool {
        !self.name.is_empty() || !self.cells.is_empty()
    }
}
