//! Writes a save (F15): take the lock, write a draft, check that nobody else has changed the save,
//! and commit. `lock.rs` says why two games cannot mix their files, and `plan.rs` why a crash
//! cannot.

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

/// What a save may write over.
#[derive(Debug, Clone, PartialEq)]
pub enum MayReplace {
    Nothing,
    /// A folder that is still as it was.
    Only(Version),
    Anything,
}

#[derive(Debug, PartialEq)]
pub enum Attempt {
    Saved,
    /// Nothing was saved, because the folder has this version, which may not be replaced.
    Conflict(Version),
}

/// Writes the six files in `folder`, which is made if it does not exist. Whatever save was there is
/// replaced. If another game is saving there, this waits for it.
pub fn save(world: &StoredWorld, folder: &Path) -> Result<(), SaveError> {
    let contents = write::contents(&world.world, &world.extras);
    attempt(&contents, folder, &MayReplace::Anything)?;
    Ok(())
}

pub fn attempt(contents: &Contents, folder: &Path, may: &MayReplace) -> Result<Attempt, SaveError> {
    // This first check needs no lock. So if the player then says no, nothing on the disk has
    // changed.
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
            // Another game broke our lock, so the disk must be slow. Start again with a longer
            // timeout, or the two games might break each other's locks for ever.
            Err(_) if lock.is_broken() => timeout *= 2,
            Err(cause) => return Err(SaveError::Failed(cause)),
        }
    }
}

/// Writes the draft and commits it, unless there is a conflict. Also gives the steps that are left.
fn commit<'a>(
    contents: &'a Contents,
    folder: &Path,
    may: &MayReplace,
    lock: &Lock,
) -> io::Result<(Attempt, Vec<DiskStep<'a>>)> {
    let plan = Plan::new(contents, folder, lock)?;
    run_all(&plan.draft)?;
    // Check again, as late as possible, because a spreadsheet takes no lock and can write at any
    // time.
    if let Some(found) = find_conflict(folder, may) {
        return Ok((Attempt::Conflict(found), Vec::new()));
    }
    run_all(&plan.commit)?;
    Ok((Attempt::Saved, plan.clean_up))
}

/// What the folder holds, if that may not be replaced.
fn find_conflict(folder: &Path, may: &MayReplace) -> Option<Version> {
    match may {
        MayReplace::Nothing => folder::version(folder),
        MayReplace::Only(known) => {
            let found = folder::version(folder);
            found.filter(|found| !found.is_unchanged_since(known))
        }
        MayReplace::Anything => None,
    }
}
