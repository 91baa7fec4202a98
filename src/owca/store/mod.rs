//! Turns a folder of six CSV files into a world (F14), and a world into that folder (F15).
//!
//! Read `csv`, `cells`, `files`, `load` and `save`, in that order. `lenient` is optional reading: it is what
//! lets the game open the saves of other teams and of spreadsheets.

mod built_in;
mod cells;
mod csv;
mod disk;
mod files;
mod lenient;
mod load;
mod place;
mod save;

pub use self::load::{load, load_built_in, Loaded};
pub use self::place::Place;
pub use self::save::{save, SaveError};

use std::{fmt, io};

/// The folder, inside a save, of new files that count already but are not yet in their places.
const READY: &str = ".ready";

/// A larger file is not read, and so must not be written.
fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > 256 * 1024 * 1024 {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "over 256 MiB"));
    }
    Ok(())
}

/// Why a save does not open.
#[derive(Debug)]
pub struct LoadError {
    file: &'static str,
    line: Option<usize>,
    cause: String,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for LoadError {}
