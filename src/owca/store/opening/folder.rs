//! Reads the bytes of the files of a saved game.
//!
//! Another running game may save while we read the six files. We would then get a mix of old and
//! new files. A lock would make the other game wait, but making a lock writes to the folder, and
//! the folder may be read-only. So we read all the files again and again, until two readings give
//! the same result.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::version::{fingerprint, Version};
use crate::owca::store::data::error::LoadError;
use crate::owca::store::format::files::{self, check_size, FileContents};

/// The name of a temporary folder inside a saved game. Saving puts the new files there first, and
/// then moves them to their usual places.
pub const READY_FOLDER: &str = ".ready";

const MAX_READ_ATTEMPTS: usize = 200;

/// The result of reading all the files of a saved game once.
#[derive(Debug, Default, PartialEq)]
pub struct SaveSnapshot {
    pub contents: FileContents,
    /// A file may exist both in its usual place and, as a newer copy, in [`READY_FOLDER`]. Only the
    /// newer copy is loaded. This list has the hashes of the older files.
    skipped: Vec<u64>,
    /// When each file was last modified. If a file changes and then gets its old bytes again, only
    /// its time shows the change.
    times: Vec<Option<SystemTime>>,
}

struct FoundFile {
    bytes: Vec<u8>,
    modified: Option<SystemTime>,
}

pub fn read(folder: &Path) -> Result<SaveSnapshot, LoadError> {
    let mut last = read_once(folder)?;
    for _ in 0..MAX_READ_ATTEMPTS {
        let next = read_once(folder)?;
        if next == last {
            return Ok(next);
        }
        last = next;
    }
    let cause = "the save keeps changing while it is read".to_string();
    Err(LoadError::new(&files::USERS, None, cause))
}

/// The current version of the saved game in `folder`, or `None` if there is no such folder.
pub fn version(folder: &Path) -> Option<Version> {
    if !folder.is_dir() {
        return None;
    }
    match read(folder) {
        Ok(reading) => Some(reading.version()),
        // The saved game cannot be read, but the player may still want to replace it. Saving needs
        // a version to compare, so use the hash of the error message.
        Err(error) => Some(Version::new(fingerprint(error.to_string()))),
    }
}

impl SaveSnapshot {
    pub fn version(&self) -> Version {
        Version {
            files: fingerprint(&self.contents),
            skipped: self.skipped.clone(),
        }
    }

    fn add_file(&mut self, folder: &Path, name: &'static str) -> io::Result<()> {
        // Look in the temporary folder `.ready/` first. Another game may be moving the file from
        // there to its usual place. If we looked in the usual place first, the file could move
        // between our two looks, and we would miss the new file.
        let newer = read_file(&folder.join(READY_FOLDER).join(name))?;
        let in_place = read_file(&find_file_path(folder, name)?);
        let found = match newer {
            Some(newer) => {
                if let Ok(Some(older)) = in_place {
                    self.skipped.push(fingerprint(older.bytes));
                }
                Some(newer)
            }
            None => in_place?,
        };
        if let Some(found) = found {
            self.contents.insert(name, found.bytes);
            self.times.push(found.modified);
        }
        Ok(())
    }
}

fn read_once(folder: &Path) -> Result<SaveSnapshot, LoadError> {
    let mut reading = SaveSnapshot::default();
    for file in &files::ALL_FILES {
        if let Err(cause) = reading.add_file(folder, file.name) {
            return Err(LoadError::new(file, None, cause.to_string()));
        }
    }
    Ok(reading)
}

/// Reads a file, or returns `None` if the file is missing. A symbolic link to a missing file is an
/// error.
fn read_file(path: &Path) -> io::Result<Option<FoundFile>> {
    let mut file = match open_plain_file(path) {
        Err(e) if e.kind() == io::ErrorKind::NotFound && !path.is_symlink() => return Ok(None),
        result => result?,
    };
    let metadata = file.metadata()?;
    check_size(metadata.len())?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let modified = metadata.modified().ok();
    Ok(Some(FoundFile { bytes, modified }))
}

/// Opens `path` only if it is an ordinary file. Unix also has special files, such as named pipes.
/// Opening a named pipe waits until another program writes to it, and that may never happen.
fn open_plain_file(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "not a file"));
    }
    File::open(path)
}

/// The path of the file `name` in `folder`, even if there is no such file yet. Letter case is
/// ignored, as on Windows: for `user.csv`, it finds `User.CSV` too. An exact match is preferred.
pub fn find_file_path(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let mut alike = Vec::new();
    for entry in fs::read_dir(folder)? {
        let found = entry?.file_name();
        if found.eq_ignore_ascii_case(name) {
            alike.push(found);
        }
    }
    match alike.iter().min() {
        Some(other) if !alike.iter().any(|found| found == name) => Ok(folder.join(other)),
        _ => Ok(folder.join(name)),
    }
}
