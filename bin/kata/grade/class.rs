//! The students and their files, in a folder of submissions or a course site's download.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use walkdir::WalkDir;

use super::label::{Label, MOODLE};
use crate::files::listing::{self, is_litter};
use crate::files::{self, archive, text};
use crate::solution::languages::Language;

const MOST_FILES: usize = 10_000;
const MOST_MIB: u64 = 256;

#[derive(Default)]
pub struct Student {
    /// With the site's id too, if another student has the same name.
    pub name: String,
    pub is_late: bool,
    /// In the order in which they were uploaded.
    uploads: Vec<Upload>,
}

struct Upload {
    path: PathBuf,
    /// The name that the student gave it.
    name: String,
    /// Canvas's number for it.
    file_id: Option<u64>,
}

/// `submissions` is a folder or a zip. A zip is unpacked into `scratch`.
pub fn students(submissions: &Path, scratch: &Path) -> Result<Vec<Student>> {
    let mut entries = if submissions.is_file() {
        archive::unpack(submissions, scratch, archive::CLASS)?;
        entries_of(scratch)?
    } else {
        entries_of(submissions)?
    };
    // Somebody may have zipped the folder, rather than what is in it.
    if let [only] = &entries[..] {
        if submissions.is_file() && only.is_dir() && !listing::name(only).contains(MOODLE) {
            entries = entries_of(only)?;
        }
    }

    let mut class: BTreeMap<(String, String), Student> = BTreeMap::new();
    for path in entries {
        let label = Label::of(&path);
        let student = class.entry((label.student, label.id)).or_default();
        student.is_late |= label.is_late;
        student.uploads.push(Upload {
            path,
            name: label.file,
            file_id: label.file_id,
        });
    }
    ensure!(
        !class.is_empty(),
        "{} holds no submissions",
        submissions.display()
    );

    let names: Vec<String> = class.keys().map(|(name, _)| name.clone()).collect();
    let named = |((name, id), mut student): ((String, String), Student)| {
        let is_shared = names.iter().filter(|other| **other == name).count() > 1;
        student.name = if is_shared && !id.is_empty() {
            format!("{name} ({id})")
        } else {
            name
        };
        student.uploads.sort_by_key(|upload| upload.file_id);
        student
    };
    Ok(class.into_iter().map(named).collect())
}

fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot = || format!("cannot read {}", folder.display());
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).with_context(cannot)? {
        let entry = entry.with_context(cannot)?;
        let name = entry.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX" && name != "Thumbs.db" {
            entries.push(entry.path());
        }
    }
    entries.sort();
    Ok(entries)
}

impl Student {
    /// One student whose files are all in a folder.
    pub fn in_folder(folder: &Path) -> Student {
        let upload = Upload {
            path: folder.into(),
            name: "submission".into(),
            file_id: None,
        };
        Student {
            uploads: vec![upload],
            ..Student::default()
        }
    }

    /// Copies the student's work to a folder, under the names that they gave it.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let (mut files, mut bytes) = (0, 0);
        for upload in &self.uploads {
            let (name, real) = (self.own_name(upload), upload.path.canonicalize()?);
            let walk = WalkDir::new(&real).into_iter();
            for entry in walk.filter_entry(|it| it.depth() == 0 || !is_litter(it.file_name())) {
                let path = entry?.into_path();
                // A link could lead to somebody else's work.
                if !path.is_file() || !path.canonicalize()?.starts_with(&real) {
                    continue;
                }
                (files, bytes) = (files + 1, bytes + path.metadata()?.len());
                ensure!(
                    files <= MOST_FILES && bytes <= MOST_MIB << 20,
                    "it has over {MOST_FILES} files, or over {MOST_MIB} MiB"
                );
                let inside = path.strip_prefix(&real)?.iter();
                let place: PathBuf = folder.join(&name).iter().chain(inside).collect();
                files::write(&place, files::read(&path)?)?;
            }
        }
        Ok(())
    }

    /// Canvas calls a second `Priest.java` `Priest-1.java`. The number stays if the code uses it.
    fn own_name(&self, upload: &Upload) -> String {
        let stem = listing::stem(upload.name.as_ref());
        let Some((first, number)) = stem.rsplit_once('-') else {
            return upload.name.clone();
        };
        let mentions_it = |other: &Upload| {
            let is_code = Language::of(&other.path).is_some()
                && other.path.metadata().is_ok_and(|it| it.len() < 1 << 20);
            let code = if is_code {
                fs::read(&other.path).unwrap_or_default()
            } else {
                Vec::new()
            };
            text::decode(&code).contains(&stem)
        };
        let is_a_repeat = upload.file_id.is_some() && number.parse::<u8>().is_ok();
        if is_a_repeat && !self.uploads.iter().any(mentions_it) {
            return upload.name.replacen(&stem, first, 1);
        }
        upload.name.clone()
    }
}
