//! The steps of a save, in an order such that a crash between any two leaves a whole world.
//!
//! Six files cannot be replaced at once, but one folder can be renamed at once. So the new files
//! are first written to a draft folder, which loading ignores. Then the draft is renamed to
//! `.ready/`, where loading looks first. That rename is the **commit**: before it, loading gives
//! the old world, and after it, the new one. Last, the files are moved to their places, one by one.

use std::io;
use std::path::Path;

use super::disk::DiskStep;
use super::lock::Lock;
use super::target::Target;
use super::temporary;
use crate::owca::store::format::files::{self, Contents};
use crate::owca::store::opening::folder::READY;

#[derive(Debug, Default)]
pub struct Plan<'a> {
    /// These change nothing that loading sees.
    pub draft: Vec<DiskStep<'a>>,
    /// The last of these is the commit.
    pub commit: Vec<DiskStep<'a>>,
    pub clean_up: Vec<DiskStep<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(contents: &'a Contents, folder: &Path, lock: &Lock) -> io::Result<Plan<'a>> {
        let mut plan = Plan::default();
        if !lock.save_exists {
            // There is nothing to keep, so the draft can become the save itself.
            plan.draft = write_draft(contents, &[], &lock.draft());
            plan.commit
                .push(DiskStep::Rename(lock.draft(), folder.into()));
            plan.clean_up.push(DiskStep::Sync(folder.join("..")));
            return Ok(plan);
        }

        let mut targets = Vec::new();
        for file in &files::ALL {
            targets.push(Target::find(folder, file.name)?);
        }
        plan.draft = write_draft(contents, &targets, &lock.draft());
        for target in targets.iter().filter(|target| target.is_linked) {
            plan.draft.extend(prepare_link(target)?);
        }

        let ready = folder.join(READY);
        if ready.is_dir() {
            // An earlier save was cut short after its commit. Finish it first.
            let waiting = targets.iter().filter(|t| ready.join(t.name).exists());
            plan.commit = move_ready_files(folder, waiting, lock);
        }
        plan.commit.push(DiskStep::Rename(lock.draft(), ready));
        plan.clean_up = move_ready_files(folder, targets.iter(), lock);
        Ok(plan)
    }
}

fn write_draft<'a>(contents: &'a Contents, targets: &[Target], draft: &Path) -> Vec<DiskStep<'a>> {
    let mut steps = vec![DiskStep::MakeFolder(draft.into())];
    for (name, bytes) in contents {
        let target = targets.iter().find(|target| target.name == *name);
        let permissions = target.and_then(|target| target.permissions.clone());
        steps.push(DiskStep::Write(draft.join(name), bytes, permissions));
    }
    steps.push(DiskStep::Sync(draft.into()));
    steps
}

/// Moves files from `.ready/` to their places, and then gets rid of it.
///
/// Nothing is deleted here. Instead it is moved into the lock's folder, and is deleted with that
/// folder. A game whose lock was broken has no such folder, so it cannot delete a newer game's
/// `.ready/`. It can still move a file to its place, but the newer game wants the file there too.
fn move_ready_files<'a, 'b>(
    folder: &Path,
    targets: impl Iterator<Item = &'b Target>,
    lock: &Lock,
) -> Vec<DiskStep<'a>> {
    let ready = folder.join(READY);
    let mut steps = vec![DiskStep::Sync(folder.into())];
    for target in targets {
        let new_file = ready.join(target.name);
        if target.is_linked {
            steps.extend(replace_linked(&new_file, target, lock));
        } else {
            steps.push(DiskStep::MoveFile(new_file, target.path.clone()));
        }
    }
    steps.push(DiskStep::Sync(folder.into()));
    steps.push(DiskStep::Rename(
        ready,
        temporary::new_path(&lock.path, "done"),
    ));
    steps
}

/// A link may lead to another disk, and a rename cannot go there. So the new file is first copied
/// to the folder that the link leads into.
fn replace_linked<'a>(new_file: &Path, target: &Target, lock: &Lock) -> Vec<DiskStep<'a>> {
    let (its_folder, prefix) = temporary::folder_and_prefix(&target.path);
    let copy = temporary::new_path(&its_folder, &prefix);
    vec![
        DiskStep::Copy(new_file.into(), copy.clone()),
        // The copy is outside the lock. Whoever breaks the lock from here on will find the copy and
        // remove it, in `prepare_link`. If it is broken already, stop.
        DiskStep::Require(lock.path.clone()),
        DiskStep::Rename(copy, target.path.clone()),
        DiskStep::Sync(its_folder),
        DiskStep::Rename(new_file.into(), temporary::new_path(&lock.path, "done")),
    ]
}

/// Removes earlier saves' copies, and makes sure before the commit that a new one can be written.
fn prepare_link<'a>(target: &Target) -> io::Result<Vec<DiskStep<'a>>> {
    let (its_folder, prefix) = temporary::folder_and_prefix(&target.path);
    let mut steps = Vec::new();
    for old_copy in temporary::find_all(&its_folder, &prefix)? {
        steps.push(DiskStep::RemoveFile(old_copy));
    }
    let trial = temporary::new_path(&its_folder, &prefix);
    steps.push(DiskStep::Write(trial.clone(), b"", None));
    steps.push(DiskStep::RemoveFile(trial));
    Ok(steps)
}

#[cfg(test)]
mod tests;
