//! Compares the work in a download with the work that the marks folder has seen before.

use std::path::PathBuf;

use anyhow::Result;
use zip::CompressionMethod;

use super::class::{sites::canvas, Student};
use super::marking::protection::without_panic;
use super::marking::sources;
use super::results::marks_folder::MarksFolder;
use super::results::older_folder;
use super::results::record::{checksum, Age, RecordedStudent, Work};
use crate::files::{self, archive, listing, Files};
use crate::judge::map_in_parallel;
use crate::process::Runner;

/// Records the work of `class`, and returns the age of each student's work. A number is a
/// student's index in the record. An error says why the work cannot be read.
///
/// The marks folder gets the zips of the work only when the marks are saved. Until then, they wait
/// at [`unsaved_zip`].
pub fn receive_class(
    class: &[(usize, Student)],
    folder: &mut MarksFolder,
    runner: &Runner,
    jobs: usize,
) -> Result<Vec<(usize, Result<Age>)>> {
    let read = map_in_parallel(class, jobs, |(at, student)| {
        Ok(without_panic(|| read_work(student, *at, folder, runner)))
    })?;
    let mut ages = Vec::new();
    for ((at, student), read) in class.iter().zip(read) {
        let recorded = &mut folder.record.students[*at];
        let read = read.or_else(|error| match &recorded.latest_work {
            None => {
                let work = Work {
                    is_late: student.is_late,
                    error: Some(format!("{error:#}")),
                    ..Work::default()
                };
                Ok((work, Age::New))
            }
            Some(latest) if latest.error.is_some() => Ok((latest.clone(), Age::Latest)),
            // A damaged download must not replace work that has marks.
            Some(_) => Err(error),
        });
        let age = read.map(|(work, age)| record_work(student, recorded, work, age));
        ages.push((*at, age));
    }
    Ok(ages)
}

pub fn unsaved_zip(runner: &Runner, student_index: usize) -> PathBuf {
    runner.workspace.join(format!("{student_index}.zip"))
}

pub fn save_zips(folder: &MarksFolder, runner: &Runner) -> Result<()> {
    for (at, student) in folder.record.students.iter().enumerate() {
        let zip = unsaved_zip(runner, at);
        if let Some(work) = student.latest_work.as_ref().filter(|_| zip.is_file()) {
            files::replace(&folder.work_path(student, work), &files::read(&zip)?)?;
        }
    }
    Ok(())
}

fn read_work(
    student: &Student,
    at: usize,
    folder: &MarksFolder,
    runner: &Runner,
) -> Result<(Work, Age)> {
    let temporary = runner.create_temp_folder()?;
    let copy = temporary.path().join("work");
    student.copy_to(&copy)?;
    let files = files::all_files(&copy)?;
    let work = Work {
        checksum: Some(checksum_of(&files)?),
        is_late: student.is_late,
        note_for_teacher: student.replaced_upload_note(),
        error: None,
    };

    let recorded = &folder.record.students[at];
    let age = match &recorded.latest_work {
        Some(latest) if latest.checksum == work.checksum => Age::Latest,
        _ if recorded.has_seen(&work) => Age::Replaced,
        Some(latest) if latest.checksum.is_none() && latest.error.is_none() => {
            let new_sources = temporary.path().join("sources");
            sources::copy_source_files(student, &new_sources, runner)?;
            let saved_sources = folder.sources_path(recorded);
            older_folder::age_of_work(student, recorded, &new_sources, &saved_sources)
        }
        _ => Age::New,
    };
    if age != Age::Replaced && !folder.work_path(recorded, &work).exists() {
        // Reports and pictures are large, and compressing them is slow but saves little.
        let zip = archive::pack_with(&files, CompressionMethod::Stored)?;
        files::write(&unsaved_zip(runner, at), zip)?;
    }
    Ok((work, age))
}

fn record_work(student: &Student, recorded: &mut RecordedStudent, work: Work, age: Age) -> Age {
    let is_unseen = !recorded.has_seen(&work);
    // Canvas takes feedback only for the files that it has now, even if we marked emailed work.
    if !student.id.is_empty() && (is_unseen || age == Age::Latest) {
        recorded.canvas_feedback_name = canvas::feedback_name(&student.uploads);
    }
    recorded.seen_work.extend(work.checksum);
    // The same files may come again after the deadline, and that does not make them late.
    if age != Age::Replaced && is_unseen {
        recorded.latest_work = Some(work);
    }
    age
}

/// Moodle can give the same files with or without a folder around them, so that folder is left out.
fn checksum_of(files: &Files) -> Result<u32> {
    let (common, mut list) = (listing::common_folder(files.keys()), String::new());
    for (path, content) in files {
        let name = listing::with_slashes(path.strip_prefix(&common)?);
        list += &format!("{name} {}\n", checksum(content.read()?));
    }
    Ok(checksum(list))
}
