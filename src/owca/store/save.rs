//! Writes a save (F15) so that a crash at any moment leaves the whole old world or the whole new
//! one.
//!
//! Six files cannot be replaced at once, but one folder can be renamed at once. So the new files
//! are written to `.writing/`, which loading ignores. Renaming that to `.ready/`, whose files
//! loading prefers, is the commit. Then they are moved into place, one by one.
//!
//! A save is first planned as a list of [`Step`]s, so that a test can stop after each one.

use std::fs;
use std::path::{Path, PathBuf};

use super::disk::Step;
use super::error::SaveError;
use super::files::{self, Contents};
use super::folder::READY;
use super::stored::StoredWorld;
use super::write;

const WRITING: &str = ".writing";

/// Writes the six files in `folder`, which is made if it does not exist.
pub fn save(world: &StoredWorld, folder: &Path) -> Result<(), SaveError> {
    replace(&write::contents(&world.world, &world.extras), folder)
}

pub fn replace(contents: &Contents, folder: &Path) -> Result<(), SaveError> {
    let plan = Plan::new(contents, folder);
    if let Err(cause) = plan.up_to_commit.iter().try_for_each(Step::run) {
        // Only to give the space back: loading ignores a draft, and the next save removes it.
        let _ = fs::remove_dir_all(&plan.draft);
        return Err(SaveError::Failed(cause));
    }
    plan.after_commit
        .iter()
        .try_for_each(Step::run)
        .map_err(SaveError::Untidy)
}

struct Plan {
    draft: PathBuf,
    up_to_commit: Vec<Step>,
    after_commit: Vec<Step>,
}

impl Plan {
    fn new(contents: &Contents, folder: &Path) -> Plan {
        if !folder.is_dir() {
            // Made in its place, a new save would be an empty folder for a moment, and not open.
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let draft = folder.with_file_name(format!(".{name}{WRITING}"));
            let up_to_commit = write_and_commit(contents, &draft, folder);
            return Plan {
                draft,
                up_to_commit,
                after_commit: vec![Step::Sync(folder.join(".."))],
            };
        }

        let (draft, ready) = (folder.join(WRITING), folder.join(READY));
        let mut up_to_commit = Vec::new();
        if ready.is_dir() {
            // An earlier save was cut short. Finish it first.
            up_to_commit = move_into_place(folder, Path::exists);
        }
        up_to_commit.extend(write_and_commit(contents, &draft, &ready));
        Plan {
            draft,
            up_to_commit,
            after_commit: move_into_place(folder, |_| true),
        }
    }
}

fn write_and_commit(contents: &Contents, draft: &Path, committed: &Path) -> Vec<Step> {
    let mut steps = Vec::new();
    if draft.exists() {
        steps.push(Step::RemoveFolder(draft.into()));
    }
    steps.push(Step::MakeFolder(draft.into()));
    for (name, text) in contents {
        steps.push(Step::Write(draft.join(name), text.clone()));
    }
    steps.extend([
        Step::Sync(draft.into()),
        Step::Rename(draft.into(), committed.into()),
    ]);
    steps
}

/// The steps that empty `.ready/` of each file that `is_waiting` there.
fn move_into_place(folder: &Path, is_waiting: impl Fn(&Path) -> bool) -> Vec<Step> {
    let ready = folder.join(READY);
    let mut steps = vec![Step::Sync(folder.into())];
    for file in files::ALL {
        if is_waiting(&ready.join(file.name)) {
            steps.push(Step::Rename(ready.join(file.name), folder.join(file.name)));
        }
    }
    steps.extend([Step::Sync(folder.into()), Step::RemoveFolder(ready)]);
    steps
}

#[cfg(test)]
mod tests;
