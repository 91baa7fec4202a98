//! Tells whether something has changed, without keeping a copy of it: keep its hash instead.
//!
//! A file's time would not do. It is too coarse to show two quick writes, and changes when a backup
//! program writes the same bytes again.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};

/// A number that is all but certain to differ if the value does.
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
    /// That of each file that a newer one in `.ready/` hides. A player may still edit those.
    pub hidden: Vec<u64>,
}

impl Version {
    pub fn new(files: u64) -> Version {
        Version {
            files,
            hidden: Vec::new(),
        }
    }

    /// Whether this holds nothing that `earlier` did not.
    pub fn is_unchanged_since(&self, earlier: &Version) -> bool {
        let was_there = |file| earlier.hidden.contains(file);
        self.files == earlier.files && self.hidden.iter().all(was_there)
    }
}
