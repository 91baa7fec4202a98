//! A lock, which lets only one running game at a time write to a saved game's folder.
//!
//! **Taking the lock.** A game makes a lock folder with a random name. Then it looks for the lock
//! folders of other games. If there are none, it has the lock. Otherwise it removes its own lock
//! folder, waits a moment and tries again. Two games cannot both get the lock, because the game
//! that looks last sees the other game's folder.
//!
//! The lock folder is inside the saved game, such as `data/mine/.writing-RANDOM`. If `data/mine`
//! does not exist yet, the lock folder is `data/.mine.writing-RANDOM`.
//!
//! **Breaking the lock.** A game that crashes does not remove its lock folder. Other games cannot
//! know whether that game has crashed or is only slow. So a waiting game renames a lock folder that
//! stays too long. This is called breaking the lock. It is safe even if the lock's owner is only
//! slow, because the owner writes its new files (the draft) *inside* the lock folder. After the
//! rename, the owner cannot find the draft, so the draft never replaces the saved game. The
//! computer's clock only decides how long to wait, so a wrong clock cannot damage any files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::temporary;
use crate::rng::system_random;

const LOCK_PREFIX: &str = ".writing";
const DRAFT_FOLDER: &str = "draft";

/// The permission to write one saved game. When this value is dropped, another game can take the
/// lock.
#[derive(Debug)]
pub struct Lock {
    pub path: PathBuf,
    /// Whether the saved game's folder exists. If so, the lock folder is inside it. If not, the
    /// lock folder is in the parent folder.
    pub save_exists: bool,
}

impl Lock {
    /// Waits until no other game has the lock, and then takes it. If another game keeps the lock
    /// longer than `timeout`, this takes the lock away from that game ("breaks" the lock).
    pub fn take(save: &Path, timeout: Duration) -> io::Result<Lock> {
        let (parent, prefix_beside) = temporary::folder_and_prefix(save);
        let mut first_seen = HashMap::new();
        loop {
            let save_exists = save.is_dir();
            let (home, prefix) = if save_exists {
                (save, LOCK_PREFIX)
            } else {
                fs::create_dir_all(&parent)?;
                (parent.as_path(), prefix_beside.as_str())
            };
            let path = temporary::new_path(home, prefix);
            fs::create_dir(&path)?;
            let lock = Lock { path, save_exists };

            let mut other_locks = find_locks(home, prefix)?;
            other_locks.retain(|path| *path != lock.path);
            // We have the lock if no other game has a lock folder. But check `is_dir` again too. If
            // another game has just created the saved game's folder, our lock folder must be inside
            // it, so we must try again.
            if other_locks.is_empty() && save.is_dir() == save_exists {
                remove_broken_locks(home, prefix);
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

    /// The path of the draft: the temporary folder in which the new files are written.
    pub fn draft_path(&self) -> PathBuf {
        self.path.join(DRAFT_FOLDER)
    }

    /// Whether another game has taken this lock away, after waiting too long for it.
    pub fn is_broken(&self) -> bool {
        matches!(self.path.try_exists(), Ok(false))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Removing the lock folder releases the lock. If that fails, the next game that saves waits
        // for a few seconds, and then removes the folder.
        let _ = fs::remove_dir_all(&self.path);
    }
}

fn find_locks(home: &Path, prefix: &str) -> io::Result<Vec<PathBuf>> {
    let mut locks = temporary::find_all(home, prefix)?;
    // An older version of owca named its temporary folder only `prefix`, such as `.writing`, with
    // no random digits. Treat such a folder as a lock too, so that it is removed in the same way.
    if home.join(prefix).is_dir() {
        locks.push(home.join(prefix));
    }
    Ok(locks)
}

/// Takes a lock away from another game, by renaming the lock folder in one step. Deleting the
/// folder would remove one file at a time, and the other game might then finish its save with some
/// files missing.
fn break_lock(lock: &Path, home: &Path, prefix: &str) -> io::Result<()> {
    match fs::rename(lock, temporary::new_path(home, &format!("{prefix}-broken"))) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Deletes the lock folders that `break_lock` has renamed. No game waits for those folders, so it
/// does not matter if deleting fails.
fn remove_broken_locks(home: &Path, prefix: &str) {
    for broken in temporary::find_all(home, &format!("{prefix}-broken")).unwrap_or_default() {
        // The lock's old owner may be renaming its draft right now, to finish its save. So rename
        // the draft before deleting it. Only one of the two renames can succeed, so a half-deleted
        // draft never becomes the saved game.
        let _ = fs::rename(broken.join(DRAFT_FOLDER), broken.join("void"));
        let _ = fs::remove_dir_all(broken);
    }
}

/// Removes this saved game's old lock folders from the parent folder, such as `data/`. Games put a
/// lock there only while the saved game's own folder does not exist. Now that it exists, those
/// locks are not needed.
fn remove_leftover_locks(parent: &Path, prefix: &str) {
    for lock in find_locks(parent, prefix).unwrap_or_default() {
        let _ = break_lock(&lock, parent, prefix);
    }
    remove_broken_locks(parent, prefix);
}
