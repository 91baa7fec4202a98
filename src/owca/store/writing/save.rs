//! Writes a save (F15): take the lock, write a draft, check that nobody else has changed the save,
//! and commit. `lock.rs` says why two games cannot mix their files, and `plan.rs` why a crash
//! cannot.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::disk::{run_all, Step};
use super::lock::Lock;
use super::plan::Plan;
use super::write;
use crate::owca::store::data::error::{with_path, SaveError};
use crate::owca::store::data::stored::StoredWorld;
use crate::owca::store::format::files::Contents;
use crate::owca::store::opening::folder;
use crate::owca::store::opening::version::Version;

/// How long another game may keep the lock before it is taken for dead.
const PATIENCE: Duration = Duration::from_secs(3);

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
    /// Nothing was saved, because the folder holds this, which was not to be replaced.
    InTheWay(Version),
}

/// Writes the six files in `folder`, which is made if it does not exist. Whatever save was there is
/// replaced. If another game is saving there, this waits for it.
pub fn save(world: &StoredWorld, folder: &Path) -> Result<(), SaveError> {
    let contents = write::contents(&world.world, &world.extras);
    attempt(&contents, folder, &MayReplace::Anything)?;
    Ok(())
}

pub fn attempt(contents: &Contents, folder: &Path, may: &MayReplace) -> Result<Attempt, SaveError> {
    // This look needs no lock, so a player who then says no has changed nothing at all.
    if let Some(found) = in_the_way(folder, may) {
        return Ok(Attempt::InTheWay(found));
    }
    let mut patience = PATIENCE;
    loop {
        let lock = Lock::take(folder, patience)
            .map_err(|cause| SaveError::Failed(with_path(folder, cause)))?;
        match commit(contents, folder, may, &lock) {
            Ok((attempt, steps_left)) => {
                run_all(&steps_left).map_err(SaveError::Untidy)?;
                return Ok(attempt);
            }
            // Another game took this one for dead, so the disk is slow. Start again, and wait
            // longer, or the two might break each other's locks for ever.
            Err(_) if lock.is_broken() => patience *= 2,
            Err(cause) => return Err(SaveError::Failed(cause)),
        }
    }
}

/// Goes as far as the commit, if nothing is in the way. Also gives the steps that come after it.
fn commit<'a>(
    contents: &'a Contents,
    folder: &Path,
    may: &MayReplace,
    lock: &Lock,
) -> io::Result<(Attempt, Vec<Step<'a>>)> {
    let plan = Plan::new(contents, folder, lock)?;
    run_all(&plan.draft)?;
    // This is the look that counts. It comes as late as it can, since a spreadsheet takes no lock.
    if let Some(found) = in_the_way(folder, may) {
        return Ok((Attempt::InTheWay(found), Vec::new()));
    }
    run_all(&plan.commit)?;
    Ok((Attempt::Saved, plan.tidy))
}

/// What the folder holds, if that may not be replaced.
fn in_the_way(folder: &Path, may: &MayReplace) -> Option<Version> {
    match may {
        MayReplace::Nothing => folder::version(folder),
        MayReplace::Only(known) => {
            let found = folder::version(folder);
            found.filter(|found| !found.is_unchanged_since(known))
        }
        MayReplace::Anything => None,
    }
}
