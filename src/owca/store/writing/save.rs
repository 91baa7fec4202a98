//! Saves a game (feature F15) in four steps. It takes the lock, and writes the new files to a
//! temporary folder (the draft). Then it checks that no other program has changed the old files,
//! and replaces them (the commit). `lock.rs` explains why this is safe when two games save at once.
//! `plan.rs` explains why it is safe in a crash.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::disk::{run_all, DiskStep};
use super::lock::Lock;
use super::plan::Plan;
use super::write;
use crate::owca::store::data::error::{with_path, SaveError};
use crate::owca::store::data::stored::StoredWorld;
use crate::owca::store::format::files::Contents;
use crate::owca::store::opening::folder;
use crate::owca::store::opening::version::Version;

/// How long to wait for another game's lock before assuming that the game has crashed.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// Which existing saved game may be replaced when saving.
#[derive(Debug, Clone, PartialEq)]
pub enum ReplaceRule {
    Nothing,
    /// Only a saved game whose files still have this version, which means that they are unchanged.
    Only(Version),
    Anything,
}

#[derive(Debug, PartialEq)]
pub enum Attempt {
    Saved,
    /// Nothing was saved, because the folder has files that may not be replaced. The value is their
    /// version.
    Conflict(Version),
}

/// Writes the six CSV files into `folder`, and creates the folder if needed. Any saved game there
/// is replaced. If another game is saving there, this waits until that game has finished.
pub fn save(world: &StoredWorld, folder: &Path) -> Result<(), SaveError> {
    let contents = write::contents(&world.world, &world.extras);
    attempt(&contents, folder, &ReplaceRule::Anything)?;
    Ok(())
}

pub fn attempt(
    contents: &Contents,
    folder: &Path,
    may: &ReplaceRule,
) -> Result<Attempt, SaveError> {
    // Check for a conflict before taking the lock, because taking the lock writes to the disk. So
    // if the player decides not to replace the files, nothing has changed.
    if let Some(found) = find_conflict(folder, may) {
        return Ok(Attempt::Conflict(found));
    }
    let mut timeout = LOCK_TIMEOUT;
    loop {
        let lock = Lock::take(folder, timeout)
            .map_err(|cause| SaveError::Failed(with_path(folder, cause)))?;
        match commit(contents, folder, may, &lock) {
            Ok((attempt, steps_left)) => {
                run_all(&steps_left).map_err(SaveError::Untidy)?;
                return Ok(attempt);
            }
            // Another game stopped waiting and took our lock away, so the disk is probably slow.
            // Try again with a longer timeout, or the two games might take the lock from each other
            // for ever.
            Err(_) if lock.is_broken() => timeout *= 2,
            Err(cause) => return Err(SaveError::Failed(cause)),
        }
    }
}

/// Writes the new files and makes them the saved game, unless `may` forbids replacing the old
/// files. Also returns the clean-up steps, which the caller must run.
fn commit<'a>(
    contents: &'a Contents,
    folder: &Path,
    may: &ReplaceRule,
    lock: &Lock,
) -> io::Result<(Attempt, Vec<DiskStep<'a>>)> {
    let plan = Plan::new(contents, folder, lock)?;
    run_all(&plan.draft)?;
    // Check again, as late as possible. A spreadsheet program ignores our lock, and can change the
    // files at any time.
    if let Some(found) = find_conflict(folder, may) {
        return Ok((Attempt::Conflict(found), Vec::new()));
    }
    run_all(&plan.commit)?;
    Ok((Attempt::Saved, plan.clean_up))
}

/// Returns the version of the files in `folder` if `may` forbids replacing them. Otherwise returns
/// `None`.
fn find_conflict(folder: &Path, may: &ReplaceRule) -> Option<Version> {
    match may {
        ReplaceRule::Nothing => folder::version(folder),
        ReplaceRule::Only(known) => {
            let found = folder::version(folder);
            found.filter(|found| !found.is_unchanged_since(known))
        }
        ReplaceRule::Anything => None,
    }
}
