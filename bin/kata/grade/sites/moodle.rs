//! Moodle's file names.
//!
//! A download has a folder such as `Jane Doe_11_assignsubmission_file` for each student, or loose
//! files such as `Jane Doe_11_assignsubmission_file_main.py`. The number is the student's
//! participant number in this assignment. For a team, it is the id of the group instead. Students
//! who are in no group are called `Default group`, and have no number.

use super::label::{is_a_number, Label};

const MARKER: &str = "_assignsubmission_";

pub fn label(name: &str) -> Option<Label> {
    let (who, what) = name.split_once(MARKER)?;
    let numbered = who.rsplit_once('_').filter(|(_, id)| is_a_number(id));
    let (student, id) = numbered.unwrap_or((who, ""));
    let (kind, file) = what.split_once('_').unwrap_or((what, ""));
    Some(Label {
        student: student.into(),
        id: id.into(),
        file: if file.is_empty() { kind } else { file }.into(),
        ..Label::default()
    })
}
