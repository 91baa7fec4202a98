//! Optional reading: everything that loading forgives.
//!
//! Saves come from other teams' programs and from spreadsheets. Whatever has only one meaning is
//! accepted. Whatever has two, such as `1.500`, is refused, because a wrong guess would be saved.

mod encoding;
mod header;
mod names;
pub mod spelling;
mod strays;

pub use self::encoding::decode;
pub use self::header::Header;
pub use self::names::SpeciesNames;
pub use self::strays::{merge_item_rows, stray_rows};

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Whether a file holds nothing, or only a spreadsheet's empty cells.
pub fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || c == ';' || c == ',')
}

/// Finds a file as Windows would, where `User.CSV` is `user.csv`.
pub fn find_file(folder: &Path, name: &str) -> io::Result<Option<PathBuf>> {
    if folder.join(name).try_exists()? {
        return Ok(Some(folder.join(name)));
    }
    let alike = fs::read_dir(folder)?
        .flatten()
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    Ok(alike.map(|entry| entry.path()).min())
}
