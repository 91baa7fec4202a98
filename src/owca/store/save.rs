//! Writes a save (F15) so that a crash at any moment leaves the whole old world or the whole new
//! one.
//!
//! Six files cannot be replaced at once, but one folder can be renamed at once. So the new files
//! are written to `.writing/`, which loading ignores. Renaming that to `.ready/`, whose files
//! loading prefers, is the commit. Then they are moved into place, one by one.
//!
//! A save is first planned as a list of [`Step`]s, so that a test can stop after each one.

use std::fmt;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::csv::Writer;
use super::disk::Step;
use super::files::{self, File};
use super::READY;
use crate::owca::rules::{Table, World};

const WRITING: &str = ".writing";

/// Why a save did not go wholly right.
#[derive(Debug)]
pub enum SaveError {
    /// Nothing was saved, and the old save is whole.
    Failed(io::Error),
    /// The world is saved and will open, but not every file is in its place yet.
    Untidy(io::Error),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SaveError::Failed(cause) => write!(f, "cannot save: {cause}"),
            SaveError::Untidy(cause) => {
                write!(f, "saved, but the next save must tidy {READY}/: {cause}")
            }
        }
    }
}

impl std::error::Error for SaveError {}

/// Writes the six files in `folder`, which is made if it does not exist.
pub fn save(world: &World, folder: &Path) -> Result<(), SaveError> {
    let plan = Plan::new(world, folder);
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
    fn new(world: &World, folder: &Path) -> Plan {
        if !folder.is_dir() {
            // Made in its place, a new save would be an empty folder for a moment, and not open.
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let draft = folder.with_file_name(format!(".{name}{WRITING}"));
            let up_to_commit = write_and_commit(world, &draft, folder);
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
        up_to_commit.extend(write_and_commit(world, &draft, &ready));
        Plan {
            draft,
            up_to_commit,
            after_commit: move_into_place(folder, |_| true),
        }
    }
}

fn write_and_commit(world: &World, draft: &Path, committed: &Path) -> Vec<Step> {
    let mut steps = Vec::new();
    if draft.exists() {
        steps.push(Step::RemoveFolder(draft.into()));
    }
    steps.push(Step::MakeFolder(draft.into()));
    for (file, text) in texts(world) {
        steps.push(Step::Write(draft.join(file.name), text));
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

fn texts(world: &World) -> [(&'static File, Vec<u8>); 6] {
    [
        text(&files::USERS, &world.users, files::write_user),
        text(&files::SPECIES, &world.species, files::write_species),
        text(&files::ITEMS, &world.items, files::write_holding),
        text(&files::MONSTERS, &world.monsters, files::write_owned),
        text(&files::ITEM_SHOP, &world.item_shop, files::write_offer),
        text(
            &files::MONSTER_SHOP,
            &world.monster_shop,
            files::write_offer,
        ),
    ]
}

fn text<'a, T>(
    file: &'a File,
    table: &Table<T>,
    write_row: fn(&T, &mut Writer),
) -> (&'a File, Vec<u8>) {
    let mut out = Writer::default();
    for column in file
        .columns
        .iter()
        .copied()
        .chain(table.extra_columns.iter().map(String::as_str))
    {
        out.cell(column);
    }
    out.end_row();
    for row in &table.rows {
        write_row(&row.value, &mut out);
        for column in 0..table.extra_columns.len() {
            out.cell(row.extra.get(column).map_or("", String::as_str));
        }
        out.end_row();
    }
    (file, out.bytes)
}

#[cfg(test)]
mod tests;
