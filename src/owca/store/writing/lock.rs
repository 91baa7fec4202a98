//! Lets one game at a time write a save.
//!
//! **Taking turns.** A game makes a folder with a random name, and only then looks for other games'
//! folders. If it sees none, it has the lock. If it sees one, it removes its own, waits a moment
//! and tries again. Two games cannot both see none: whichever looks last sees the other's folder.
//!
//! The folder is inside the save, as `data/mine/.writing-RANDOM`. If the save does not exist yet it
//! is beside it, as `data/.mine.writing-RANDOM`.
//!
//! **A game that was killed** leaves its folder behind, and looks just like one that is slow. So a
//! folder that stays too long is renamed out of the way, whoever made it. That is safe even if its
//! game is alive, because a game writes its draft *inside* its lock. Once the lock has another
//! name, the draft is not where its game left it, and can never become the save. The clock only
//! decides how long to be polite; no save depends on it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::scratch;
use crate::rng::unpredictable;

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
    /// Waits for its turn, but for no other game longer than `patience`.
    pub fn take(save: &Path, patience: Duration) -> io::Result<Lock> {
        let (parent, prefix_beside) = scratch::beside(save);
        let mut first_seen = HashMap::new();
        loop {
            let save_exists = save.is_dir();
            let (home, prefix) = if save_exists {
                (save, LOCK)
            } else {
                fs::create_dir_all(&parent)?;
                (parent.as_path(), prefix_beside.as_str())
            };
            let path = scratch::fresh(home, prefix);
            fs::create_dir(&path)?;
            let lock = Lock { path, save_exists };

            let mut rivals = locks_in(home, prefix)?;
            rivals.retain(|path| *path != lock.path);
            // Another game may have made the save just now, and then this is the wrong place.
            if rivals.is_empty() && save.is_dir() == save_exists {
                remove_broken(home, prefix);
                if save_exists {
                    clear_away(&parent, &prefix_beside);
                }
                return Ok(lock);
            }

            drop(lock);
            for rival in rivals {
                let since = first_seen.entry(rival.clone()).or_insert_with(Instant::now);
                if since.elapsed() >= patience {
                    break_lock(&rival, home, prefix)?;
                }
            }
            // Two games that both stepped back must not keep coming back together.
            thread::sleep(Duration::from_millis(1 + unpredictable() % 20));
        }
    }

    /// Where the new files are written.
    pub fn draft(&self) -> PathBuf {
        self.path.join(DRAFT)
    }

    /// Whether another game has lost patience with this one.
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
    let mut locks = scratch::all(home, prefix)?;
    // Version 0.1.0 left its drafts under the bare prefix.
    if home.join(prefix).is_dir() {
        locks.push(home.join(prefix));
    }
    Ok(locks)
}

/// A rename happens all at once. Removing the folder would go file by file, and its game might make
/// a save of the half that is left.
fn break_lock(lock: &Path, home: &Path, prefix: &str) -> io::Result<()> {
    match fs::rename(lock, scratch::fresh(home, &format!("{prefix}-broken"))) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// A broken lock is in nobody's way, so one that cannot be removed is no error.
fn remove_broken(home: &Path, prefix: &str) {
    for broken in scratch::all(home, &format!("{prefix}-broken")).unwrap_or_default() {
        // Its game may have begun to commit just before the lock was broken, so that the system
        // has already found the draft. We rename the draft too, to any other name: only one of two
        // renames can succeed, so nobody ever commits a draft that is half removed.
        let _ = fs::rename(broken.join(DRAFT), broken.join("void"));
        let _ = fs::remove_dir_all(broken);
    }
}

/// Once a save exists, any lock beside it is a leftover.
fn clear_away(parent: &Path, prefix: &str) {
    for lock in locks_in(parent, prefix).unwrap_or_default() {
        let _ = break_lock(&lock, parent, prefix);
    }
    remove_broken(parent, prefix);
}
