//! Judges many students at the same time, and looks for copied work among them.

use std::path::Path;

use anyhow::Result;

use super::marking::copies::{self, PublicCode};
use super::marking::exam::Exam;
use super::marking::protection::{jail_that_hides, without_panic};
use super::marking::{score, sources};
use super::request::Request;
use super::results::marks_folder::{MarksFolder, UNSAVED_SOURCES};
use super::results::new_marks::JudgedStudent;
use super::tasks::Task;
use crate::files;
use crate::judge::map_in_parallel;
use crate::process::Runner;

pub fn judge_all(
    request: &Request<'_>,
    tasks: &[Task],
    exam: &Exam<'_>,
    folder: &MarksFolder,
    runner: &Runner,
) -> Result<Vec<JudgedStudent>> {
    if tasks.is_empty() {
        return Ok(Vec::new());
    }
    let cases = Path::new(&request.kata.name_as_typed);
    let secrets = [cases, &folder.path, &runner.workspace];
    let jail = jail_that_hides(secrets.into_iter().chain(request.submissions));
    let jail = jail.filter(|_| !request.is_unconfined);
    (request.show_progress)(tasks.len(), 0);
    let mut judged = map_in_parallel(tasks, request.jobs, |task| {
        let marked =
            without_panic(|| score::mark_student(exam, &task.student()?, runner, jail.clone()));
        (request.show_progress)(tasks.len(), 1);
        let notes = marked.iter().flat_map(|it| &it.notes_for_teacher);
        Ok(JudgedStudent {
            at: task.at,
            name: folder.record.students[task.at].name.clone(),
            is_new: task.is_new,
            is_late: task.work.is_late,
            notes: notes.chain(&task.work.note_for_teacher).cloned().collect(),
            marked,
        })
    })?;

    // The source files go into the marks folder only now, so that Ctrl-C during the judging
    // changes nothing.
    files::remove(&folder.path.join(UNSAVED_SOURCES))?;
    let public_code = PublicCode::for_kata(exam.kata)?;
    let class = Vec::from_iter(folder.record.students.iter().enumerate());
    let fingerprints = map_in_parallel(&class, request.jobs, |(at, student)| {
        let fingerprint = without_panic(|| {
            let Some(task) = tasks.iter().find(|task| task.at == *at) else {
                return public_code.fingerprint(&folder.sources_path(student));
            };
            let copy = folder.unsaved_sources_path(student);
            sources::copy_source_files(&task.student().unwrap_or_default(), &copy, runner)?;
            public_code.fingerprint(&copy)
        });
        Ok((student.name.as_str(), fingerprint.ok()))
    })?;
    for student in &mut judged {
        (student.notes).extend(copies::copied_work_note(student.at, &fingerprints));
    }
    Ok(judged)
}
