//! Finds the students in a download (the folder or zip with a class's submissions), and decides
//! which files belong to each student.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure, Result};

use super::download::Entry;
use super::layout::Layout;
use super::sites::label::Label;
use super::sites::{canvas, moodle};
use crate::files::archive;
use crate::files::listing::{self, short_list};

/// A folder that contains one of these names is one student's program, and not a whole class.
const PROJECT_ENTRY_NAMES: [&str; 4] = ["src", "Cargo.toml", "pom.xml", "package.json"];

pub struct Class {
    pub layout: Layout,
    /// The students, sorted by name.
    pub students: Vec<Student>,
    /// Notes for the teacher, such as a list of the files that belong to no student.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Student {
    /// The student's name. If another student has the same name, the id is added, as in
    /// `Ann Lee (12)`.
    pub name: String,
    /// The student's id in Canvas or Moodle. It is empty if the work does not come from such a
    /// site.
    pub id: String,
    pub is_late: bool,
    /// The student's files and folders, in the order in which they were uploaded.
    uploads: Vec<(Label, Entry)>,
}

/// What we already know about a download (the folder or zip with the submissions) before we read
/// it.
#[derive(Default)]
pub struct DownloadHints<'a> {
    /// The layout (the way that the files are named) that the teacher chose with `--from`.
    pub layout: Option<Layout>,
    /// The layout of an earlier download of the same class. We use it again if all the new file
    /// names match it.
    pub earlier_layout: Option<Layout>,
    /// The names of the students in that earlier download.
    pub names: Vec<&'a str>,
}

impl Class {
    /// Finds the students in `submissions`, which is a folder, a zip, or one student's source file.
    pub fn read(submissions: &Path, hints: &DownloadHints<'_>) -> Result<Class> {
        let mut notes = Vec::new();
        let entries = entries_of_class(Entry::open(submissions)?, hints, &mut notes)?;
        let fits = |layout: Layout| layout.labels(&entries).iter().all(Option::is_some);
        let layout = match (hints.layout, hints.earlier_layout) {
            (Some(named), _) => named,
            (None, Some(earlier)) if fits(earlier) => earlier,
            _ => Layout::detect(&entries)?,
        };

        let mut uploads: BTreeMap<(String, String), Vec<(Label, Entry)>> = BTreeMap::new();
        let mut unmatched_names = Vec::new();
        for (label, entry) in layout.labels(&entries).into_iter().zip(entries) {
            match label {
                Some(label) => {
                    let owner = (label.student.clone(), label.id.clone());
                    uploads.entry(owner).or_default().push((label, entry));
                }
                None => unmatched_names.push(entry.name),
            }
        }
        let (shown, site) = (submissions.display(), layout.name());
        if uploads.is_empty() {
            ensure!(!unmatched_names.is_empty(), "{shown} has no submissions");
            let examples = short_list(&unmatched_names, 3);
            bail!(
                "no file in {shown} has a name like those from {site} ({examples}); check --from"
            );
        }
        if !unmatched_names.is_empty() {
            let names = unmatched_names.join(", ");
            notes.push(format!(
                "these are not marked, because their names are not like those from {site}: {names}"
            ));
        }

        let names: Vec<String> = uploads.keys().map(|(name, _)| name.clone()).collect();
        let student = |((name, id), uploads): ((String, String), _)| {
            let is_shared = names.iter().filter(|other| **other == name).count() > 1;
            let needs_its_id = (is_shared || name.is_empty()) && !id.is_empty();
            let name = if needs_its_id {
                format!("{name} ({id})")
            } else {
                name
            };
            Student::new(name, id, uploads)
        };
        Ok(Class {
            layout,
            students: uploads.into_iter().map(student).collect(),
            notes,
        })
    }

    /// Says how the download was read, and how many students were found.
    pub fn description(&self) -> String {
        let students = match &self.students[..] {
            [only] => format!("1 student ({})", only.name),
            all => format!("{} students", all.len()),
        };
        match self.layout {
            Layout::Folder => format!("found {students}, with a file or a folder for each student"),
            site => format!("found {students} in a download from {}", site.name()),
        }
    }
}

/// Finds the files and folders that belong to students. They are usually directly in the folder
/// `top`. But `top` may also be one student's work, or the class may be in the only subfolder of
/// `top`.
fn entries_of_class(
    top: Entry,
    hints: &DownloadHints<'_>,
    notes: &mut Vec<String>,
) -> Result<Vec<Entry>> {
    if !top.is_folder {
        return Ok(vec![top]);
    }
    let (hidden, entries) = hidden_and_other_entries(&top)?;
    let is_known = |entry: &Entry| {
        hints.names.contains(&entry.name.as_str()) || moodle::label(&entry.name).is_some()
    };
    if is_known(&top) && !has_canvas_or_moodle_names(&entries) {
        return Ok(vec![top]);
    }
    if !hidden.is_empty() {
        let names = Vec::from_iter(hidden.into_iter().map(|it| it.name)).join(", ");
        notes.push(format!("these hidden entries are not marked: {names}"));
    }
    match &entries[..] {
        [only] if only.is_folder && !is_known(only) && contains_the_class(only, hints)? => {
            entries_of_class(only.clone(), hints, notes)
        }
        [_, _, ..] if looks_like_one_program(&entries) && hints.layout.is_none() => bail!(
            "{} looks like one student's program, and not like a class; put it in a folder \
            of its own and name that folder, or add --from folder if each entry is a student",
            top.name
        ),
        _ => Ok(entries),
    }
}

/// Whether `folder` contains the work of the whole class, and not the work of one student. `folder`
/// is the only folder in the download.
fn contains_the_class(folder: &Entry, hints: &DownloadHints<'_>) -> Result<bool> {
    let (_, entries) = hidden_and_other_entries(folder)?;
    if has_canvas_or_moodle_names(&entries) {
        return Ok(true);
    }
    if looks_like_one_program(&entries) || entries.is_empty() {
        return Ok(false);
    }
    // People often zip the class's folder itself, instead of the files in that folder.
    if folder.is_in_a_zip() {
        return Ok(true);
    }
    if let [only] = &entries[..] {
        return Ok(only.is_folder && contains_the_class(only, hints)?);
    }
    let inner_folders = entries.iter().filter(|it| it.contains_files()).count();
    ensure!(
        inner_folders < 2 || hints.layout.is_some(),
        "the only entry is the folder {0}, which could be a class or one student; if it is the \
        class, name {0} itself, and if it is one student, add --from folder",
        folder.name
    );
    Ok(false)
}

fn has_canvas_or_moodle_names(entries: &[Entry]) -> bool {
    Layout::Moodle.matches_any_name(entries) || Layout::Canvas.matches_any_name(entries)
}

fn looks_like_one_program(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| {
        let is_named_main = listing::stem(entry.name.as_ref()).eq_ignore_ascii_case("main");
        PROJECT_ENTRY_NAMES.contains(&entry.name.as_str()) || is_named_main && entry.is_code()
    })
}

fn hidden_and_other_entries(folder: &Entry) -> Result<(Vec<Entry>, Vec<Entry>)> {
    let is_hidden = |entry: &Entry| match entry.name.as_str() {
        "__MACOSX" | "Thumbs.db" | "desktop.ini" => true,
        // macOS writes `._NAME` beside a file called NAME.
        name if name.starts_with("._") => true,
        // A student without a first name or a last name often types a dot in its place: `. Ann`.
        name => name.starts_with('.') && !name.starts_with(". ") && moodle::label(name).is_none(),
    };
    Ok(folder.children()?.into_iter().partition(is_hidden))
}

impl Student {
    fn new(name: String, id: String, mut uploads: Vec<(Label, Entry)>) -> Student {
        uploads.sort_by_key(|(label, _)| label.file_id);
        // Canvas renames a second upload of `Priest.java` to `Priest-1.java`. We restore the
        // original name, unless the student's code mentions the new name.
        for at in 0..uploads.len() {
            let label = &uploads[at].0;
            let stem = listing::stem(label.file.as_ref());
            let is_used = || uploads.iter().any(|(_, it)| it.code().contains(&stem));
            let original = canvas::original_name(&label.file);
            if let Some(original) = original.filter(|_| label.file_id.is_some() && !is_used()) {
                uploads[at].0.file = original;
            }
        }
        Student {
            name,
            id,
            is_late: uploads.iter().any(|(label, _)| label.is_late),
            uploads,
        }
    }

    /// Makes a student whose files are all in one folder.
    pub fn in_folder(folder: &Path) -> Student {
        let label = Label {
            file: "submission".into(),
            ..Label::default()
        };
        Student {
            uploads: vec![(label, Entry::on_disk(folder))],
            ..Student::default()
        }
    }

    /// Copies the student's files to a folder, with the names that the student gave them. If two
    /// uploads have the same name, the later upload replaces the earlier one.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let mut quota = archive::SOLUTION_QUOTA;
        for (label, entry) in &self.uploads {
            entry.copy_to(folder, &label.file, &mut quota)?;
        }
        Ok(())
    }

    /// The file name that the course site Canvas needs for this student's feedback.
    pub fn canvas_feedback_name(&self) -> Option<String> {
        let (label, _) = self.uploads.last()?;
        canvas::feedback_name(label)
    }

    /// Returns a note for the teacher if one upload replaced another upload with the same name.
    pub fn replaced_upload_note(&self) -> Option<String> {
        let uploads = self.uploads.iter().filter(|(_, entry)| !entry.is_folder);
        let mut names: Vec<&String> = uploads.map(|(label, _)| &label.file).collect();
        names.sort();
        let name = names.windows(2).find(|pair| pair[0] == pair[1])?[0];
        Some(format!(
            "{name} was uploaded more than once, and the last upload was marked"
        ))
    }
}

#[cfg(test)]
mod tests;
