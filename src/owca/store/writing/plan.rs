//! Plans the steps of saving. After a crash at any step, loading gives either the complete old
//! world or the complete new world.
//!
//! Six files cannot be replaced at once, but one folder can be renamed at once. So the new files
//! are first written to a draft folder, which loading ignores. Then the draft is renamed to
//! `.ready/`, where loading looks first. That rename is the **commit**: before it, loading gives
//! the old world, and after it, the new one. Last, the files are moved to their places, one by one.

use std::io;
use std::path::Path;

use super::disk::DiskStep;
use super::lock::Lock;
use super::target::TargetFile;
use super::temporary;
use crate::owca::store::format::files::{self, FileContents};
use crate::owca::store::opening::folder::READY_FOLDER;

/// All the disk operations for saving a game once, in three groups that run in this order.
#[derive(Debug, Default)]
pub struct Plan<'a> {
    /// The steps that write the new files to a temporary folder, the draft. They do not affect
    /// loading.
    pub draft: Vec<DiskStep<'a>>,
    /// The steps that make the new files the saved game. The last step renames the draft, and after
    /// that, loading gives the new world.
    pub commit: Vec<DiskStep<'a>>,
    /// The steps that run after the game is saved, such as moving the new files to their usual
    /// places.
    pub clean_up: Vec<DiskStep<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(contents: &'a FileContents, folder: &Path, lock: &Lock) -> io::Result<Plan<'a>> {
        let mut plan = Plan::default();
        if !lock.save_exists {
            // There is no old saved game. So one rename is enough: the temporary folder with the
            // new files becomes `folder`.
            plan.draft = steps_to_write_draft(contents, &[], &lock.draft_path());
            plan.commit
                .push(DiskStep::Rename(lock.draft_path(), folder.into()));
            plan.clean_up.push(DiskStep::Sync(folder.join("..")));
            return Ok(plan);
        }

        let mut targets = Vec::new();
        for file in &files::ALL_FILES {
            targets.push(TargetFile::find(folder, file.name)?);
        }
        plan.draft = steps_to_write_draft(contents, &targets, &lock.draft_path());
        for target in targets.iter().filter(|target| target.is_linked) {
            plan.draft.extend(steps_to_prepare_link(target)?);
        }

        let ready = folder.join(READY_FOLDER);
        if ready.is_dir() {
            // An earlier save was interrupted, and left files in `.ready/`. Move them to their
            // usual places first.
            let waiting = targets.iter().filter(|t| ready.join(t.name).exists());
            plan.commit = steps_to_move_files(folder, waiting, lock);
        }
        plan.commit.push(DiskStep::Rename(lock.draft_path(), ready));
        plan.clean_up = steps_to_move_files(folder, targets.iter(), lock);
        Ok(plan)
    }
}

fn steps_to_write_draft<'a>(
    contents: &'a FileContents,
    targets: &[TargetFile],
    draft: &Path,
) -> Vec<DiskStep<'a>> {
    let mut steps = vec![DiskStep::MakeFolder(draft.into())];
    for (name, bytes) in contents {
        let target = targets.iter().find(|target| target.name == *name);
        let permissions = target.and_then(|target| target.permissions.clone());
        steps.push(DiskStep::Write(draft.join(name), bytes, permissions));
    }
    steps.push(DiskStep::Sync(draft.into()));
    steps
}

/// Returns the steps that move the files from `.ready/` to their usual places, and then remove
/// `.ready/`.
///
/// The steps do not delete `.ready/` directly. They move it into our lock folder, which is deleted
/// later. The reason is that another game may have taken our lock, and `.ready/` may now have that
/// game's new files. Our lock folder is then gone, so the move fails and those files are safe. We
/// may still move one of those files to its usual place, but the other game would do the same.
fn steps_to_move_files<'a, 'b>(
    folder: &Path,
    targets: impl Iterator<Item = &'b TargetFile>,
    lock: &Lock,
) -> Vec<DiskStep<'a>> {
    let ready = folder.join(READY_FOLDER);
    let mut steps = vec![DiskStep::Sync(folder.into())];
    for target in targets {
        let new_file = ready.join(target.name);
        if target.is_linked {
            steps.extend(steps_to_replace_link(&new_file, target, lock));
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

/// Returns the steps that replace the file that a symbolic link points to. That file may be on
/// another disk, and a rename cannot move a file between disks. So the new file is first copied
/// into the folder of the linked file.
fn steps_to_replace_link<'a>(
    new_file: &Path,
    target: &TargetFile,
    lock: &Lock,
) -> Vec<DiskStep<'a>> {
    let (its_folder, prefix) = temporary::folder_and_prefix(&target.path);
    let copy = temporary::new_path(&its_folder, &prefix);
    vec![
        DiskStep::Copy(new_file.into(), copy.clone()),
        // Stop if another game has taken our lock, because our file must not replace that game's
        // newer file. If a game takes the lock just after this check, it deletes `copy` (see
        // `steps_to_prepare_link`), so the rename below fails.
        DiskStep::Require(lock.path.clone()),
        DiskStep::Rename(copy, target.path.clone()),
        DiskStep::Sync(its_folder),
        DiskStep::Rename(new_file.into(), temporary::new_path(&lock.path, "done")),
    ]
}

/// `target` is a symbolic link, and the real file is in another folder. Returns steps that remove
/// the temporary files of earlier saves from that folder, and test that a new file can be written
/// there.
fn steps_to_prepare_link<'a>(target: &TargetFile) -> io::Result<Vec<DiskStep<'a>>> {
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
