//! The folder where `kata grade` writes its results. `kata grade --update` changes this folder
//! later.
//!
//! No file in the folder changes until every student is marked. We then write each file under a
//! temporary name, and rename it. So after a crash, the folder has either the whole old file or the
//! whole new file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::grades::Grades;
use super::record::{Record, RecordedStudent};
use super::summary::list_with_heading;
use super::upload::{self, MatchedGradebook};
use crate::files::{self, archive, listing, Content, Files};
use crate::grade::class::layout::Layout;
use crate::grade::marking::exam::Exam;

pub const GRADES_FILE: &str = "grades.csv";
pub const UPLOAD_FILE: &str = "upload.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
const RECORD_FILE: &str = "record.json";
/// When the teacher gives `--gradebook FILE`, we save a copy of `FILE` with this name. A later
/// `kata grade --update` can then use the copy.
const SITE_EXPORT_FILE: &str = "site-export.csv";

/// The folder where `kata grade` writes the marks and the feedback.
pub struct MarksFolder {
    pub path: PathBuf,
}

impl MarksFolder {
    pub fn feedback_path(&self, student: &RecordedStudent) -> PathBuf {
        let name = format!("{}.txt", student.file_name);
        self.path.join("feedback").join(name)
    }

    pub fn sources_path(&self, student: &RecordedStudent) -> PathBuf {
        self.path.join("sources").join(&student.file_name)
    }

    pub fn saved_export_path(&self) -> Option<PathBuf> {
        Some(self.path.join(SITE_EXPORT_FILE)).filter(|path| path.is_file())
    }

    pub fn read_record(&self) -> Result<Record> {
        let (path, shown) = (self.path.join(RECORD_FILE), self.path.display());
        ensure!(
            self.path.join(GRADES_FILE).is_file(),
            "{shown} has no {GRADES_FILE} to update; to mark a new class, leave out --update"
        );
        ensure!(
            path.is_file(),
            "{shown} has no {RECORD_FILE}, so it was probably written by an older kata, which marked \
            by other rules; mark the whole class into a new folder, with the --seed in seed.txt"
        );
        serde_json::from_slice(&files::read(&path)?)
            .with_context(|| format!("{} is damaged", path.display()))
    }

    /// Reads `grades.csv`. Returns an empty table if that file does not exist yet.
    pub fn read_grades(&self) -> Result<Grades> {
        let path = self.path.join(GRADES_FILE);
        if !path.exists() {
            return Ok(Grades::empty());
        }
        let cannot_change = || format!("cannot change {}; is it open in Excel?", path.display());
        File::options()
            .append(true)
            .open(&path)
            .with_context(cannot_change)?;
        Grades::read(&path)
    }

    /// Creates the folder and checks that we can write in it. If we cannot, the teacher sees the
    /// error at once, and not after the marking.
    pub fn create_and_check_writable(&self) -> Result<()> {
        let test_file =
            fs::create_dir_all(&self.path).and_then(|()| tempfile::tempfile_in(&self.path));
        test_file.with_context(|| format!("cannot write to {}", self.path.display()))?;
        Ok(())
    }

    pub fn save_cases(&self, exam: &Exam<'_>) -> Result<()> {
        files::write_all(&self.path.join("cases"), &case_files(exam))
    }

    /// Returns an error if the cases in `exam` differ from the cases that are saved in this folder.
    /// Late work must be marked with the same cases as the rest of the class.
    pub fn check_cases_are_unchanged(&self, exam: &Exam<'_>) -> Result<()> {
        let (folder, now) = (self.path.join("cases"), case_files(exam));
        let mut are_the_same = true;
        for (path, content) in &now {
            are_the_same &= fs::read(folder.join(path)).ok().as_deref() == Some(&content.read()?);
        }
        let is_removed = |path: PathBuf| {
            listing::extension(&path) == "in" && !now.contains_key(Path::new(&listing::name(&path)))
        };
        ensure!(
            are_the_same && !listing::entries(&folder).any(is_removed),
            "the cases of {} are not the same as those in {}, so the scores could not be \
            compared; mark the whole class into a new folder",
            exam.kata.name,
            folder.display()
        );
        Ok(())
    }

    pub fn save_grades(&self, grades: &Grades) -> Result<()> {
        replace_atomically(&self.path.join(GRADES_FILE), &grades.to_csv()?)
    }

    pub fn save_record(&self, record: &Record) -> Result<()> {
        replace_atomically(
            &self.path.join(RECORD_FILE),
            &serde_json::to_vec_pretty(record)?,
        )
    }

    /// Copies a student's feedback and source files from the temporary folder `from` into this
    /// folder.
    pub fn copy_student_files(&self, student: &RecordedStudent, from: &MarksFolder) -> Result<()> {
        let feedback = files::read(&from.feedback_path(student))?;
        replace_atomically(&self.feedback_path(student), &feedback)?;

        let (new, destination) = (from.sources_path(student), self.sources_path(student));
        if destination.exists() {
            fs::remove_dir_all(&destination)?;
        }
        fs::create_dir_all(&destination)?;
        for file in listing::user_files(&new)? {
            files::write(
                &destination.join(file.strip_prefix(&new)?),
                files::read(&file)?,
            )?;
        }
        Ok(())
    }

    /// Writes the files that the teacher uploads to the course site. Returns a summary for the
    /// teacher.
    pub fn save_files_to_upload(
        &self,
        record: &Record,
        export: Option<&Path>,
    ) -> Result<Vec<String>> {
        let (mut matched, mut lines) = (None, Vec::new());
        if let Some(export) = export {
            let scores = self.read_grades()?.students_with_scores(&record.students)?;
            let upload;
            (upload, lines) = matched
                .insert(MatchedGradebook::read(export, record, scores)?)
                .upload_csv_and_summary()?;
            replace_atomically(&self.path.join(SITE_EXPORT_FILE), &files::read(export)?)?;
            replace_atomically(&self.path.join(UPLOAD_FILE), &upload)?;
        }
        if record.layout == Layout::Folder {
            return Ok(lines);
        }

        let (mut zip, mut left_out) = (Files::new(), BTreeSet::new());
        for student in &record.students {
            let feedback = self.feedback_path(student);
            let names = upload::feedback_paths_in_zip(record.layout, student, matched.as_ref());
            if names.is_empty() || !feedback.is_file() {
                left_out.insert(student.name.clone());
                continue;
            }
            for name in names {
                zip.insert(name.into(), Content::OnDisk(feedback.clone()));
            }
        }
        replace_atomically(&self.path.join(FEEDBACK_ZIP), &archive::pack(&zip)?)?;
        let heading = "Not in feedback.zip, so send their feedback in another way";
        Ok([lines, list_with_heading(heading, left_out)].concat())
    }
}

fn case_files(exam: &Exam<'_>) -> Files {
    exam.cases.iter().flat_map(|case| case.to_files()).collect()
}

/// Writes `bytes` to a temporary file, and then renames that file to `path`. So a crash never
/// leaves a half-written file at `path`.
fn replace_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // If the file is a symbolic link, replace the file that it points to, and keep the link.
    let real = path.canonicalize().unwrap_or(path.into());
    let unfinished = real.with_extension("unfinished");
    let write = || {
        fs::create_dir_all(real.with_file_name(""))?;
        let mut file = File::create(&unfinished)?;
        file.write_all(bytes)?;
        if let Ok(old) = real.metadata() {
            file.set_permissions(old.permissions())?;
            // Make sure that the new file is really on the disk before it replaces the old file.
            file.sync_all()?;
        }
        drop(file);
        fs::rename(&unfinished, &real)
    };
    write()
        .inspect_err(|_| _ = fs::remove_file(&unfinished))
        .with_context(|| format!("cannot write {}", path.display()))
}
