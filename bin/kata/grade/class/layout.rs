//! Decides whether a class's submissions come from Canvas, from Moodle, or from an ordinary folder.
//! We decide once, for the whole class.
//!
//! One file name is not enough to decide. `lab_1_13523001_priest.py` looks like a file from Canvas,
//! but a teacher may have told the students to name their files in this way. If we read these names
//! as Canvas names, we would treat all the students as one student called `lab`. So we check all
//! the names and files together. If we are not sure, `kata grade` stops and asks the teacher to use
//! `--from`.

use anyhow::{bail, Result};
use serde::{Deserialize, Serialize};

use super::download::FileOrFolder;
use super::sites::upload_info::UploadInfo;
use super::sites::{canvas, moodle};
use crate::files::listing;

/// The way in which the files and folders of a class's submissions are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Canvas,
    Moodle,
    /// An ordinary folder. Each file, folder or zip in it is named after its student, as in
    /// `ann.py`.
    #[default]
    Folder,
}

impl Layout {
    /// Returns an error if the file names allow more than one answer.
    pub fn detect(entries: &[FileOrFolder]) -> Result<Layout> {
        for site in [Layout::Moodle, Layout::Canvas] {
            if !site.matches_any_name(entries) {
                continue;
            }
            if let Some(reason) = site.why_not_from_this_site(entries) {
                let (name, flag) = (site.name(), site.flag_value());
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
    pub fn flag_value(self) -> &'static str {
        match self {
            Layout::Canvas => "canvas",
            Layout::Moodle => "moodle",
            Layout::Folder => "folder",
        }
    }

    /// Reads the student's name and id from the name of each entry. Gives `None` for an entry whose
    /// name does not match this layout.
    pub fn parse_names(self, entries: &[FileOrFolder]) -> Vec<Option<UploadInfo>> {
        match self {
            Layout::Canvas => canvas::parse_file_names(entries),
            Layout::Moodle => entries
                .iter()
                .map(|it| moodle::parse_submission_name(&it.name))
                .collect(),
            Layout::Folder => entries
                .iter()
                .map(|it| Some(parse_plain_name(it)))
                .collect(),
        }
    }

    pub fn matches_any_name(self, entries: &[FileOrFolder]) -> bool {
        self.parse_names(entries).iter().any(Option::is_some)
    }

    /// Returns a reason to think that the files do not come from this site.
    fn why_not_from_this_site(self, entries: &[FileOrFolder]) -> Option<String> {
        let mut uploads = Vec::new();
        for (entry, info) in entries.iter().zip(self.parse_names(entries)) {
            match info {
                Some(info) => uploads.push((entry, info)),
                // This name does not match the site's names, but the entry may be a student's work.
                // If we ignored the entry, that student would get no mark.
                None if entry.is_source_file() || entry.is_folder_or_zip() => {
                    return Some(format!("{} has a different kind of name", entry.name));
                }
                None => {}
            }
        }
        if self == Layout::Canvas {
            return canvas::why_not_from_canvas(&uploads);
        }
        None
    }
}

fn parse_plain_name(entry: &FileOrFolder) -> UploadInfo {
    let student_name = if entry.is_folder {
        entry.name.clone()
    } else {
        listing::stem(entry.name.as_ref())
    };
    // A student's folder may have a name such as `target` or `. Ann`. Our search for source files
    // skips these names, because they look like folders that a tool created. So we put `_` before
    // the name of the copy.
    let prefix = if listing::is_made_by_a_tool(entry.name.as_ref()) {
        "_"
    } else {
        ""
    };
    UploadInfo {
        student_name,
        ..UploadInfo::for_file(&format!("{prefix}{}", entry.name))
    }
}
