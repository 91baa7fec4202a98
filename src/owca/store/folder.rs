//! Reads the bytes of a save's files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::error::LoadError;
use super::files::{self, check_size, Contents};

/// The folder, inside a save, of new files that count already but are not yet in their places.
pub const READY: &str = ".ready";

pub fn read(folder: &Path) -> Result<Contents, LoadError> {
    let mut contents = Contents::new();
    for file in &files::ALL {
        match read_file(folder, file.name) {
            Ok(Some(bytes)) => drop(contents.insert(file.name, bytes)),
            Ok(None) => {}
            Err(cause) => return Err(LoadError::new(file, None, cause.to_string())),
        }
    }
    Ok(contents)
}

fn read_file(folder: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
    // A save that was cut short may have left the newer file in READY.
    let ready = folder.join(READY).join(name);
    let path = if ready.try_exists()? {
        Some(ready)
    } else {
        find_file(folder, name)?
    };
    let Some(path) = path else { return Ok(None) };

    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "not a file"));
    }
    check_size(metadata.len())?;
    Ok(Some(fs::read(path)?))
}

/// Finds a file as Windows would, where `User.CSV` is `user.csv`.
fn find_file(folder: &Path, name: &str) -> io::Result<Option<PathBuf>> {
    if folder.join(name).try_exists()? {
        return Ok(Some(folder.join(name)));
    }
    let alike = fs::read_dir(folder)?
        .flatten()
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    Ok(alike.map(|entry| entry.path()).min())
}
