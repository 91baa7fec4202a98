//! Detects whether a saved game has changed, by comparing hashes of its data. A hash, also called a
//! fingerprint, is a number computed from the data. So no copy of the data is needed.
//!
//! Comparing the times at which the files were modified would not work. Two quick writes can have
//! the same time. Also, the time changes when a backup program writes the same bytes again.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};

/// A hash of the value. Two different values almost certainly have different hashes.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The hashes of a saved game's files at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    /// One hash of all the files that loading reads.
    pub files: u64,
    /// Loading skips a file if the temporary folder `.ready/` has a newer file of the same name.
    /// This list has the hashes of the skipped files. A player may still edit such a file, and
    /// saving must notice that change.
    pub skipped: Vec<u64>,
}

impl Version {
    pub fn new(files: u64) -> Version {
        Version {
            files,
            skipped: Vec::new(),
        }
    }

    /// Whether no file has been added or edited since `earlier`. An old, skipped file may be gone
    /// now. That is not a change, because its newer copy from `.ready/` has replaced it.
    pub fn is_unchanged_since(&self, earlier: &Version) -> bool {
        let was_there = |file| earlier.skipped.contains(file);
        self.files == earlier.files && self.skipped.iter().all(was_there)
    }
}
