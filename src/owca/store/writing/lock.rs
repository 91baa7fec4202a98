//! Lets one game at a time write a save.
//!
//! **Taking turns.** A game makes a folder with a random name, and only then looks for other games'
//! folders. If it sees none, it has the lock. If it sees one, it removes its own, waits a moment
//! and tries again. Two games cannot both see none: whichever looks last sees the other's folder.
//!
//! The folder is inside the save, as `data/mine/.writing-RANDOM`. If the save does not exist yet it
//! is beside it, as `data/.mine.writing-RANDOM`.
//!
//! **A game that was killed** leaves its folder behind, and looks just like a game that is slow. So
//! a folder that stays too long is renamed, which is called breaking the lock. That is safe even if
//! its game is still running, because a game writes its new files, the draft, *inside* the lock's
//! folder. After the rename that game cannot find its draft, so the draft can never become the
//! save. The clock only decides how long to wait; a wrong clock cannot damage a save.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::temporary;
use crate::rng::system_random;

const LOCK: &str = ".writing";
const DRAFT: &str = "draft";

/// The right to write one save. Dropping it gives the next game its turn.
#[derive(Debug)]
pub struct Lock {
    pub path: PathBuf,
    /// A save that has no folder yet is locked beside where it will be.
    pub save_exists: bool,
}

impl Lock {
    /// Waits until no other game has the lock. A lock that stays longer than `timeout` is broken.
    pub fn take(save: &Path, timeout: Duration) -> io::Result<Lock> {
        let (parent, prefix_beside) = temporary::folder_and_prefix(save);
        let mut first_seen = HashMap::new();
        loop {
            let save_exists = save.is_dir();
            let (home, prefix) = if save_exists {
                (save, LOCK)
            } else {
                fs::create_dir_all(&parent)?;
                (parent.as_path(), prefix_beside.as_str())
            };
            let path = temporary::new_path(home, prefix);
            fs::create_dir(&path)?;
            let lock = Lock { path, save_exists };

            let mut other_locks = locks_in(home, prefix)?;
            other_locks.retain(|path| *path != lock.path);
            // Another game may have made the save just now, and then this is the wrong place.
            if other_locks.is_empty() && save.is_dir() == save_exists {
                remove_broken(home, prefix);
                if save_exists {
                    remove_leftover_locks(&parent, &prefix_beside);
                }
                return Ok(lock);
            }

            drop(lock);
            for other in other_locks {
                let since = first_seen.entry(other.clone()).or_insert_with(Instant::now);
                if since.elapsed() >= timeout {
                    break_lock(&other, home, prefix)?;
                }
            }
            // Wait a random time, so that two games do not always try again at the same moment.
            thread::sleep(Duration::from_millis(1 + system_random() % 20));
        }
    }

    /// Where the new files are written.
    pub fn draft(&self) -> PathBuf {
        self.path.join(DRAFT)
    }

    /// Whether another game has waited too long, and has broken this lock.
    pub fn is_broken(&self) -> bool {
        matches!(self.path.try_exists(), Ok(false))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If this fails, the next save breaks the lock.
        let _ = fs::remove_dir_all(&self.path);
    }
}

fn locks_in(home: &Path, prefix: &str) -> io::Result<Vec<PathBuf>> {
    let mut locks = temporary::find_all(home, prefix)?;
    // An older owca may have left a draft whose name has no random part.
    if home.join(prefix).is_dir() {
        locks.push(home.join(prefix));
    }
    Ok(locks)
}

/// Renames the lock's folder, which happens all at once. Removing it would go one file at a time,
/// and its game might then commit a draft that has lost some files.
fn break_lock(lock: &Path, home: &Path, prefix: &str) -> io::Result<()> {
    match fs::rename(lock, temporary::new_path(home, &format!("{prefix}-broken"))) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Removes broken locks. They block no game, so it is not an error if one cannot be removed.
fn remove_broken(home: &Path, prefix: &str) {
    for broken in temporary::find_all(home, &format!("{prefix}-broken")).unwrap_or_default() {
        // Its game may have begun to commit just before the lock was broken, so that the system
        // has already found the draft. We rename the draft too, to any other name: only one of two
        // renames can succeed, so nobody ever commits a draft that is half removed.
        let _ = fs::rename(broken.join(DRAFT), broken.join("void"));
        let _ = fs::remove_dir_all(broken);
    }
}

/// Once a save exists, games lock it from inside. So any lock beside it is old, and is removed.
fn remove_leftover_locks(parent: &Path, prefix: &str) {
    for lock in locks_in(parent, prefix).unwrap_or_default() {
        let _ = break_lock(&lock, parent, prefix);
    }
    remove_broken(parent, prefix);
}
