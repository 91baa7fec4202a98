//! Finds the students in a download, and gives each of them their files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure, Result};

use super::download::Entry;
use super::layout::Layout;
use super::sites::label::Label;
use super::sites::{canvas, moodle};
use crate::files::archive;
use crate::files::listing::{self, some_of};

/// A folder with one of these in it is a program, and not a class.
const PARTS_OF_A_PROGRAM: [&str; 4] = ["src", "Cargo.toml", "pom.xml", "package.json"];

pub struct Class {
    pub layout: Layout,
    /// Sorted by name.
    pub students: Vec<Student>,
    /// What the teacher should know, such as the entries that belong to no student.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Student {
    /// If another student has the same name, the id is added, as in `Ann Lee (12)`.
    pub name: String,
    /// The course site's id for the student. It is empty in a plain folder.
    pub id: String,
    pub is_late: bool,
    /// In the order in which they were uploaded.
    uploads: Vec<(Label, Entry)>,
}

/// What is known about a download before it is read.
#[derive(Default)]
pub struct Expected<'a> {
    /// The layout that the teacher named.
    pub layout: Option<Layout>,
    /// The layout of an earlier download of the same class. It is used if the names fit it.
    pub earlier_layout: Option<Layout>,
    /// The students of that earlier download.
    pub names: Vec<&'a str>,
}

impl Class {
    /// `submissions` is a folder, a zip, or one student's source file.
    pub fn read(submissions: &Path, expected: &Expected<'_>) -> Result<Class> {
        let mut notes = Vec::new();
        let entries = entries_of_class(Entry::open(submissions)?, expected, &mut notes)?;
        let fits = |layout: Layout| layout.labels(&entries).iter().all(Option::is_some);
        let layout = match (expected.layout, expected.earlier_layout) {
            (Some(named), _) => named,
            (None, Some(earlier)) if fits(earlier) => earlier,
            _ => Layout::of(&entries)?,
        };

        let mut uploads: BTreeMap<(String, String), Vec<(Label, Entry)>> = BTreeMap::new();
        let mut strays = Vec::new();
        for (label, entry) in layout.labels(&entries).into_iter().zip(entries) {
            match label {
                Some(label) => {
                    let owner = (label.student.clone(), label.id.clone());
                    uploads.entry(owner).or_default().push((label, entry));
                }
                None => strays.push(entry.name),
            }
        }
        let (shown, site) = (submissions.display(), layout.name());
        if uploads.is_empty() {
            ensure!(!strays.is_empty(), "{shown} has no submissions");
            let examples = some_of(&strays, 3);
            bail!("no name in {shown} is one that {site} writes ({examples}); check --from");
        }
        if !strays.is_empty() {
            let names = strays.join(", ");
            notes.push(format!(
                "these are not marked, because {site} does not write such names: {names}"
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

/// The entries that belong to students. They are usually directly in `top`. But `top` may be one
/// student's work, or may have nothing but another folder with the class in it.
fn entries_of_class(
    top: Entry,
    expected: &Expected<'_>,
    notes: &mut Vec<String>,
) -> Result<Vec<Entry>> {
    if !top.is_folder {
        return Ok(vec![top]);
    }
    let (hidden, entries) = hidden_and_other_entries(&top)?;
    let is_known = |entry: &Entry| {
        expected.names.contains(&entry.name.as_str()) || moodle::label(&entry.name).is_some()
    };
    if is_known(&top) && !has_names_of_a_site(&entries) {
        return Ok(vec![top]);
    }
    if !hidden.is_empty() {
        let names = Vec::from_iter(hidden.into_iter().map(|it| it.name)).join(", ");
        notes.push(format!("these hidden entries are not marked: {names}"));
    }
    match &entries[..] {
        [only] if only.is_folder && !is_known(only) && has_the_class(only, expected)? => {
            entries_of_class(only.clone(), expected, notes)
        }
        [_, _, ..] if is_a_program(&entries) && expected.layout.is_none() => bail!(
            "{} looks like one student's program, and not like a class; put it in a folder \
            of its own and name that folder, or add --from folder if each entry is a student",
            top.name
        ),
        _ => Ok(entries),
    }
}

/// Whether the only folder in a download has the class in it. If not, it is the only student.
fn has_the_class(folder: &Entry, expected: &Expected<'_>) -> Result<bool> {
    let (_, entries) = hidden_and_other_entries(folder)?;
    if has_names_of_a_site(&entries) {
        return Ok(true);
    }
    if is_a_program(&entries) || entries.is_empty() {
        return Ok(false);
    }
    // People often zip a folder, and not the things in it.
    if folder.is_in_a_zip() {
        return Ok(true);
    }
    if let [only] = &entries[..] {
        return Ok(only.is_folder && has_the_class(only, expected)?);
    }
    let inner_folders = entries.iter().filter(|it| it.contains_files()).count();
    ensure!(
        inner_folders < 2 || expected.layout.is_some(),
        "the only entry is the folder {0}, which could be a class or one student; if it is the \
        class, name {0} itself, and if it is one student, add --from folder",
        folder.name
    );
    Ok(false)
}

fn has_names_of_a_site(entries: &[Entry]) -> bool {
    Layout::Moodle.names_any_of(entries) || Layout::Canvas.names_any_of(entries)
}

fn is_a_program(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| {
        let is_named_main = listing::stem(entry.name.as_ref()).eq_ignore_ascii_case("main");
        PARTS_OF_A_PROGRAM.contains(&entry.name.as_str()) || is_named_main && entry.is_code()
    })
}

fn hidden_and_other_entries(folder: &Entry) -> Result<(Vec<Entry>, Vec<Entry>)> {
    let is_hidden = |entry: &Entry| match entry.name.as_str() {
        "__MACOSX" | "Thumbs.db" | "desktop.ini" => true,
        // macOS writes `._NAME` beside a file called NAME.
        name if name.starts_with("._") => true,
        // A student who has only one name often types a dot as the other: `. Ann`.
        name => name.starts_with('.') && !name.starts_with(". ") && moodle::label(name).is_none(),
    };
    Ok(folder.children()?.into_iter().partition(is_hidden))
}

impl Student {
    fn new(name: String, id: String, mut uploads: Vec<(Label, Entry)>) -> Student {
        uploads.sort_by_key(|(label, _)| label.file_id);
        // Canvas's `Priest-1.java` becomes `Priest.java` again, unless the code uses the long name.
        for at in 0..uploads.len() {
            let label = &uploads[at].0;
            let stem = listing::stem(label.file.as_ref());
            let is_used = || uploads.iter().any(|(_, it)| it.code().contains(&stem));
            let first_name = canvas::first_name_of(&label.file);
            if let Some(first_name) = first_name.filter(|_| label.file_id.is_some() && !is_used()) {
                uploads[at].0.file = first_name;
            }
        }
        Student {
            name,
            id,
            is_late: uploads.iter().any(|(label, _)| label.is_late),
            uploads,
        }
    }

    /// One student whose files are all in a folder.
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

    /// Copies the student's work to a folder, under the names that they gave it. Of two uploads
    /// with the same name, the later one stays.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let mut quota = archive::SOLUTION;
        for (label, entry) in &self.uploads {
            entry.copy_to(folder, &label.file, &mut quota)?;
        }
        Ok(())
    }

    /// The name that Canvas needs for this student's feedback.
    pub fn canvas_feedback_name(&self) -> Option<String> {
        let (label, _) = self.uploads.last()?;
        canvas::feedback_name(label)
    }

    /// A reason for the teacher to look, if one upload took the place of another.
    pub fn replaced_upload(&self) -> Option<String> {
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
