//! Tells from its name whose a file or a folder is.
//!
//! | Site | Names |
//! |---|---|
//! | Canvas | `NAME_USERID_FILEID_FILE`, with `_LATE` after NAME for late work |
//! | Moodle | A folder `NAME_ID_assignsubmission_file`, or loose files with `_FILE` after that |
//! | Any other | A folder, a file or a zip that is named for the student |

use std::path::Path;

use crate::files::listing;

pub const MOODLE: &str = "_assignsubmission_";

/// What an entry's name says.
#[derive(Default)]
pub struct Label {
    pub student: String,
    pub id: String,
    pub file: String,
    pub file_id: Option<u64>,
    pub is_late: bool,
}

impl Label {
    pub fn of(path: &Path) -> Label {
        let entry = listing::name(path);
        let from_canvas = || canvas(&entry).filter(|_| path.is_file());
        moodle(&entry)
            .or_else(from_canvas)
            .unwrap_or_else(|| plain(path))
    }
}

fn moodle(entry: &str) -> Option<Label> {
    let (who, what) = entry.split_once(MOODLE)?;
    let (student, id) = who.rsplit_once('_')?;
    let (kind, file) = what.split_once('_').unwrap_or((what, ""));
    let file = if file.is_empty() { kind } else { file };
    Some(Label {
        student: student.into(),
        id: id.into(),
        file: file.into(),
        ..Label::default()
    })
}

fn canvas(entry: &str) -> Option<Label> {
    let parts: Vec<&str> = entry.split('_').collect();
    let number = |at: usize| parts[at].parse::<u64>().ok();
    let at =
        (1..parts.len().saturating_sub(2)).find(|at| number(*at).and(number(at + 1)).is_some())?;
    let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
    Some(Label {
        student: parts[..at - usize::from(is_late)].join("_"),
        id: parts[at].into(),
        file: parts[at + 2..].join("_"),
        file_id: number(at + 1),
        is_late,
    })
}

fn plain(path: &Path) -> Label {
    let student = if path.is_dir() {
        listing::name(path)
    } else {
        listing::stem(path)
    };
    Label {
        student,
        file: listing::name(path),
        ..Label::default()
    }
}
