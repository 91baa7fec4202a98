//! Detects whether a saved game has changed, by comparing hashes of its data. A hash, also called a
//! fingerprint, is a number computed from the data. So no copy of the data is needed.
//!
//! The time of a file's last change would not work. Two quick writes can have the same time, and
//! the time changes when a backup program writes the same bytes again.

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
    /// The hash of each old file that loading skips, because the temporary folder `.ready/` has a
    /// newer file of that name. A player may still edit the old file.
    pub hidden: Vec<u64>,
}

impl Version {
    pub fn new(files: u64) -> Version {
        Version {
            files,
            hidden: Vec::new(),
        }
    }

    /// Whether every file in this version was in `earlier` too, with the same contents.
    pub fn is_unchanged_since(&self, earlier: &Version) -> bool {
        let was_there = |file| earlier.hidden.contains(file);
        self.files == earlier.files && self.hidden.iter().all(was_there)
    }
}
