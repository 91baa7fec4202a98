//! Reads the bytes of a save's files.
//!
//! Another game may save between the first file and the last, which would give half of one world
//! and half of another. Taking the lock would mean writing, and a save must open from a folder that
//! is read-only. So the files are read again, until two readings in a row agree.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::version::{fingerprint, Version};
use crate::owca::store::data::error::LoadError;
use crate::owca::store::format::files::{self, check_size, Contents};

/// A folder inside a save. It has the newest files, until they are moved to their usual places.
pub const READY: &str = ".ready";

const MOST_READINGS: usize = 200;

#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    pub contents: Contents,
    /// The fingerprints of the older files that were not used, because [`READY`] has newer ones.
    hidden: Vec<u64>,
    /// When each file was modified. The times show a change even if the file was then changed back.
    times: Vec<Option<SystemTime>>,
}

struct FoundFile {
    bytes: Vec<u8>,
    modified: Option<SystemTime>,
}

pub fn read(folder: &Path) -> Result<Reading, LoadError> {
    let mut last = read_once(folder)?;
    for _ in 0..MOST_READINGS {
        let next = read_once(folder)?;
        if next == last {
            return Ok(next);
        }
        last = next;
    }
    let cause = "the save keeps changing while it is read".to_string();
    Err(LoadError::new(&files::USERS, None, cause))
}

/// What `folder` holds now, or `None` if there is no such folder.
pub fn version(folder: &Path) -> Option<Version> {
    if !folder.is_dir() {
        return None;
    }
    match read(folder) {
        Ok(reading) => Some(reading.version()),
        // A save that cannot be read can still be replaced, if the player says so.
        Err(error) => Some(Version::new(fingerprint(error.to_string()))),
    }
}

impl Reading {
    pub fn version(&self) -> Version {
        Version {
            files: fingerprint(&self.contents),
            hidden: self.hidden.clone(),
        }
    }

    fn add(&mut self, folder: &Path, name: &'static str) -> io::Result<()> {
        // A file only ever moves out of READY, so looking there first cannot miss it.
        let newer = read_file(&folder.join(READY).join(name))?;
        let in_place = read_file(&path_of(folder, name)?);
        let found = match newer {
            Some(newer) => {
                if let Ok(Some(older)) = in_place {
                    self.hidden.push(fingerprint(older.bytes));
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

fn read_once(folder: &Path) -> Result<Reading, LoadError> {
    let mut reading = Reading::default();
    for file in &files::ALL {
        if let Err(cause) = reading.add(folder, file.name) {
            return Err(LoadError::new(file, None, cause.to_string()));
        }
    }
    Ok(reading)
}

/// `None` if the file is missing. A link that leads nowhere is not missing, but an error.
fn read_file(path: &Path) -> io::Result<Option<FoundFile>> {
    let mut file = match open(path) {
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

/// Checks that it is an ordinary file first, because opening a named pipe would wait for ever.
fn open(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "not a file"));
    }
    File::open(path)
}

/// The path of a file, whether it exists or not. As on Windows, `User.CSV` is the same as
/// `user.csv`.
pub fn path_of(folder: &Path, name: &str) -> io::Result<PathBuf> {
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
