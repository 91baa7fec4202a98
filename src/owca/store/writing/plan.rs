//! The steps of a save, in an order such that a crash between any two leaves a whole world.
//!
//! Six files cannot be replaced at once, but one folder can be renamed at once. So the new files
//! are written to a draft, which loading ignores. Renaming the draft to `.ready/`, whose files
//! loading prefers, is the **commit**: before it the old world counts, and after it the new. Then
//! the files are moved to their places, one by one.

use std::io;
use std::path::Path;

use super::disk::Step;
use super::lock::Lock;
use super::scratch;
use super::target::Target;
use crate::owca::store::format::files::{self, Contents};
use crate::owca::store::opening::folder::READY;

#[derive(Debug, Default)]
pub struct Plan<'a> {
    /// These change nothing that loading sees.
    pub draft: Vec<Step<'a>>,
    /// The last of these is the commit.
    pub commit: Vec<Step<'a>>,
    pub tidy: Vec<Step<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(contents: &'a Contents, folder: &Path, lock: &Lock) -> io::Result<Plan<'a>> {
        let mut plan = Plan::default();
        if !lock.save_exists {
            // There is nothing to keep, so the draft can become the save itself.
            plan.draft = write_draft(contents, &[], &lock.draft());
            plan.commit.push(Step::Rename(lock.draft(), folder.into()));
            plan.tidy.push(Step::Sync(folder.join("..")));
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
            plan.commit = empty_ready(folder, waiting, lock);
        }
        plan.commit.push(Step::Rename(lock.draft(), ready));
        plan.tidy = empty_ready(folder, targets.iter(), lock);
        Ok(plan)
    }
}

fn write_draft<'a>(contents: &'a Contents, targets: &[Target], draft: &Path) -> Vec<Step<'a>> {
    let mut steps = vec![Step::MakeFolder(draft.into())];
    for (name, bytes) in contents {
        let target = targets.iter().find(|target| target.name == *name);
        let permissions = target.and_then(|target| target.permissions.clone());
        steps.push(Step::Write(draft.join(name), bytes, permissions));
    }
    steps.push(Step::Sync(draft.into()));
    steps
}

/// Moves files from `.ready/` to their places, and then gets rid of it.
///
/// Nothing is removed here. It is renamed into the lock, and goes when the lock does. A game whose
/// lock was broken cannot do that, and so cannot remove a newer game's `.ready/`. It can still move
/// a file to its place, but that is where the newer game wants it too.
fn empty_ready<'a, 'b>(
    folder: &Path,
    targets: impl Iterator<Item = &'b Target>,
    lock: &Lock,
) -> Vec<Step<'a>> {
    let ready = folder.join(READY);
    let mut steps = vec![Step::Sync(folder.into())];
    for target in targets {
        let new_file = ready.join(target.name);
        if target.is_linked {
            steps.extend(replace_linked(&new_file, target, lock));
        } else {
            steps.push(Step::MoveFile(new_file, target.path.clone()));
        }
    }
    steps.push(Step::Sync(folder.into()));
    steps.push(Step::Rename(ready, scratch::fresh(&lock.path, "done")));
    steps
}

/// A link may lead to another disk, and a rename cannot go there. So the new file is first copied
/// to the folder that the link leads into.
fn replace_linked<'a>(new_file: &Path, target: &Target, lock: &Lock) -> Vec<Step<'a>> {
    let (its_folder, prefix) = scratch::beside(&target.path);
    let copy = scratch::fresh(&its_folder, &prefix);
    vec![
        Step::Copy(new_file.into(), copy.clone()),
        // The copy is outside the lock. Whoever breaks the lock from here on will find the copy and
        // remove it, in `prepare_link`. If it is broken already, stop.
        Step::Require(lock.path.clone()),
        Step::Rename(copy, target.path.clone()),
        Step::Sync(its_folder),
        Step::Rename(new_file.into(), scratch::fresh(&lock.path, "done")),
    ]
}

/// Removes earlier saves' copies, and makes sure before the commit that a new one can be written.
fn prepare_link<'a>(target: &Target) -> io::Result<Vec<Step<'a>>> {
    let (its_folder, prefix) = scratch::beside(&target.path);
    let mut steps = Vec::new();
    for old_copy in scratch::all(&its_folder, &prefix)? {
        steps.push(Step::RemoveFile(old_copy));
    }
    let trial = scratch::fresh(&its_folder, &prefix);
    steps.push(Step::Write(trial.clone(), b"", None));
    steps.push(Step::RemoveFile(trial));
    Ok(steps)
}

#[cfg(test)]
mod tests;
