//! Tells whether something has changed, without keeping a copy of it: keep its hash instead.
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

/// What a save's folder held at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    /// The fingerprint of the files that loading reads.
    pub files: u64,
    /// The fingerprint of each file that loading skips because `.ready/` has a newer one. A player
    /// may still edit such a file.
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
