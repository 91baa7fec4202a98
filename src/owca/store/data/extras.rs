//! Extra columns: columns in a saved game's CSV files that the rules do not use, such as a player's
//! own notes.
//!
//! Saving must not lose these columns, so they are kept in memory, separately from the `World`.
//! Each cell is stored with the index of its row in the `World`'s list. That index stays right,
//! because the game never moves or removes a row.

use std::collections::BTreeMap;

/// For each of the six CSV files, by file name: the columns that the game's rules do not use.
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
