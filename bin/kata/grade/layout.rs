//! Decides whether a class's submissions come from the course site Canvas, from the course site
//! Moodle, or from an ordinary folder. We decide once, for the whole class.
//!
//! One file name is not enough to decide. `lab_1_13523001_priest.py` looks like a file from Canvas,
//! but a teacher may have asked for such names. We would then treat all the students as one student
//! called `lab`. So we check that all the names and files make sense together. If they do not,
//! `kata grade` stops and asks the teacher to use `--from`.

use std::collections::BTreeMap;

use anyhow::{bail, Result};
use serde::{Deserialize, Serialize};

use super::download::Entry;
use super::sites::label::Label;
use super::sites::{canvas, moodle};
use crate::files::listing;

/// The way in which the files and folders of a class's submissions are named.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Canvas,
    Moodle,
    /// Each file, folder or zip has the name of its student.
    Folder,
}

impl Layout {
    /// Detects the layout from the names. Returns an error if more than one layout is possible.
    pub fn detect(entries: &[Entry]) -> Result<Layout> {
        for site in [Layout::Moodle, Layout::Canvas] {
            if !site.matches_any_name(entries) {
                continue;
            }
            if let Some(reason) = site.why_not_from_this_site(entries) {
                let (name, flag) = (site.name(), site.flag());
                bail!(
                    "this looks like a download from {name}, but {reason}; add --from {flag}, or \
                    add --from folder if each file or folder belongs to a different student"
                );
            }
            return Ok(site);
        }
        Ok(Layout::Folder)
    }

    pub fn name(self) -> &'static str {
        match self {
            Layout::Canvas => "Canvas",
            Layout::Moodle => "Moodle",
            Layout::Folder => "a plain folder",
        }
    }

    /// The value of `--from` that chooses this layout.
    pub fn flag(self) -> &'static str {
        match self {
            Layout::Canvas => "canvas",
            Layout::Moodle => "moodle",
            Layout::Folder => "folder",
        }
    }

    /// Reads the student's name and id from the name of each entry. Gives `None` for an entry whose
    /// name does not match this layout.
    pub fn labels(self, entries: &[Entry]) -> Vec<Option<Label>> {
        let entries = entries.iter();
        match self {
            Layout::Canvas => {
                // A download from Canvas has no folders, so we ignore the names of folders.
                let names = entries.map(|it| if it.is_folder { "" } else { &it.name });
                canvas::labels(&Vec::from_iter(names))
            }
            Layout::Moodle => entries.map(|it| moodle::label(&it.name)).collect(),
            Layout::Folder => entries.map(|it| Some(label_from_plain_name(it))).collect(),
        }
    }

    pub fn matches_any_name(self, entries: &[Entry]) -> bool {
        self.labels(entries).iter().any(Option::is_some)
    }

    /// A reason to think that the entries do not come from this site.
    fn why_not_from_this_site(self, entries: &[Entry]) -> Option<String> {
        let mut uploads = Vec::new();
        for (entry, label) in entries.iter().zip(self.labels(entries)) {
            match label {
                Some(label) => uploads.push((entry, label)),
                // This entry may be the work of a student, and that student would get no mark.
                None if entry.is_code() || entry.contains_files() => {
                    return Some(format!("{} has a different kind of name", entry.name));
                }
                None => {}
            }
        }
        if self == Layout::Canvas {
            return why_not_from_canvas(&uploads);
        }
        None
    }
}

fn label_from_plain_name(entry: &Entry) -> Label {
    let student = if entry.is_folder {
        entry.name.clone()
    } else {
        listing::stem(entry.name.as_ref())
    };
    // We later skip names such as `target` or `. Ann`, because they look like files that a tool
    // created. With `_` before the name, this student's work is not skipped.
    let prefix = if listing::is_made_by_a_tool(entry.name.as_ref()) {
        "_"
    } else {
        ""
    };
    Label {
        student,
        file: format!("{prefix}{}", entry.name),
        ..Label::default()
    }
}

fn why_not_from_canvas(uploads: &[(&Entry, Label)]) -> Option<String> {
    let mut students: BTreeMap<&str, Vec<&(&Entry, Label)>> = BTreeMap::new();
    for upload @ (entry, label) in uploads {
        if !canvas::is_a_valid_student_name(&label.student) {
            return Some(format!("Canvas would not write the name {}", entry.name));
        }
        let own = students.entry(&label.id).or_default();
        let contradicts = |other: &Label| {
            let repeats_a_file = other.file_id == label.file_id || other.file == label.file;
            other.student != label.student || repeats_a_file
        };
        if let Some((other, _)) = own.iter().find(|(_, other)| contradicts(other)) {
            return Some(same_student_message(other, entry));
        }
        own.push(upload);
    }
    if uploads
        .iter()
        .any(|(_, it)| canvas::is_surely_from_canvas(it))
    {
        return None;
    }

    // In a real class, only a few students submit two programs. If many do, or if the same name
    // appears with several ids, the name probably belongs to a lab or a group, and not to a
    // student.
    let mut with_two_programs = Vec::new();
    for own in students.values().filter(|own| own.len() > 1) {
        let mut programs = own
            .iter()
            .filter(|(entry, _)| entry.contains_files() || entry.has_main());
        if let (Some((first, label)), Some((second, _))) = (programs.next(), programs.next()) {
            with_two_programs.push((label, same_student_message(first, second)));
        }
    }
    let are_many = 2 * with_two_programs.len() >= students.len();
    let shares_its_name = |label: &Label| {
        let mut others = uploads.iter().map(|(_, other)| other);
        others.any(|other| other.student == label.student && other.id != label.id)
    };
    with_two_programs
        .into_iter()
        .find(|(label, _)| are_many || shares_its_name(label))
        .map(|(_, reason)| reason)
}

fn same_student_message(one: &Entry, other: &Entry) -> String {
    let (one, other) = (&one.name, &other.name);
    format!("{one} and {other} would then be the work of one student")
}
