//! Names for a game's temporary files and folders. A name is a prefix, a dash and 16 random
//! hexadecimal digits. So two games do not choose the same name, and a player's own file does not
//! look like a temporary file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::rng::system_random;

/// Returns a new path in `folder`. Its name is `prefix`, a dash and 16 random hexadecimal digits.
pub fn new_path(folder: &Path, prefix: &str) -> PathBuf {
    folder.join(format!("{prefix}-{:016x}", system_random()))
}

/// Finds the files and folders in `folder` whose names [`new_path`] made with this prefix. It also
/// finds those of other games.
pub fn find_all(folder: &Path, prefix: &str) -> io::Result<Vec<PathBuf>> {
    let start = format!("{prefix}-");
    let is_random = |end: &str| end.len() == 16 && end.chars().all(|c| c.is_ascii_hexdigit());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.strip_prefix(&start).is_some_and(is_random) {
            paths.push(folder.join(name));
        }
    }
    Ok(paths)
}

/// Returns the folder that contains `path`, and the start of the names for temporary files that
/// belong to `path`. For `data/mine`, these are `data` and `.mine.writing`.
pub fn folder_and_prefix(path: &Path) -> (PathBuf, String) {
    let folder = match path.parent() {
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (folder.to_path_buf(), format!(".{name}.writing"))
}
