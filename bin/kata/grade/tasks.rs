//! Chooses the work that a run judges.

use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use super::class::Student;
use super::intake;
use super::marking::blocked;
use super::request::{Mode, Request};
use super::results::grades::Grades;
use super::results::marks_folder::MarksFolder;
use super::results::record::{Age, Work};
use super::results::summary::list_with_heading;
use crate::files::listing::short_list;
use crate::process::Runner;

/// One student's work that this run judges.
pub struct Task {
    /// The student's index in the record.
    pub at: usize,
    pub is_new: bool,
    pub work: Work,
    /// A zip or a folder with the student's files.
    path: PathBuf,
}

impl Task {
    pub fn student(&self) -> Result<Student> {
        match &self.work.error {
            Some(error) => bail!("{error}"),
            None => Student::from_saved_work(&self.path),
        }
    }
}

/// `received` has the index and the age of each student in the submissions.
pub fn choose(
    request: &Request<'_>,
    received: &[(usize, Result<Age>)],
    folder: &MarksFolder,
    grades: &Grades,
    runner: &Runner,
) -> Result<Vec<Task>> {
    let (mut tasks, mut without_a_copy) = (Vec::new(), Vec::new());
    for (at, student) in folder.record.students.iter().enumerate() {
        let age = received.iter().find(|it| it.0 == at).map(|it| &it.1);
        let (is_new, row) = (matches!(age, Some(Ok(Age::New))), grades.row_of(student));
        let was_blocked = |row| grades.cell(row, "check").contains(blocked::NOTE_START);
        let is_wanted_again =
            age.is_some() && row.is_none_or(|row| request.is_unconfined && was_blocked(row));
        if !is_new && !is_wanted_again && request.mode != Mode::Remark {
            continue;
        }

        let mut work = student.latest_work.clone().unwrap_or_default();
        let zips = [
            intake::unsaved_zip(runner, at),
            folder.work_path(student, &work),
        ];
        let zip = zips.into_iter().find(|zip| zip.is_file());
        if zip.is_none() && work.error.is_none() {
            without_a_copy.push(student.name.clone());
            work.is_late = row.is_some_and(|row| grades.split_status(row).0.contains("late"));
            work.note_for_teacher = Some("judged from sources/, which has no data files".into());
        }
        tasks.push(Task {
            at,
            is_new,
            work,
            path: zip.unwrap_or(folder.sources_path(student)),
        });
    }
    ensure!(
        without_a_copy.is_empty() || request.submissions.is_some(),
        "{} has no copy of the work of {}, so --remark needs the download; give it after the \
        kata's name",
        request.folder.display(),
        short_list(&without_a_copy, 3)
    );
    Ok(tasks)
}

/// Tells the teacher which of the submissions were not judged.
pub fn skipped_lines(
    received: &[(usize, Result<Age>)],
    tasks: &[Task],
    folder: &MarksFolder,
) -> Vec<String> {
    let (mut skipped, mut replaced, mut unread) = (0, Vec::new(), Vec::new());
    for (at, age) in received {
        let name = &folder.record.students[*at].name;
        match age {
            Err(error) => unread.push(format!("{name}: {error:#}")),
            Ok(Age::Replaced) => replaced.push(name.clone()),
            Ok(_) => {}
        }
        skipped += usize::from(age.is_ok() && tasks.iter().all(|task| task.at != *at));
    }
    let all = received.len();
    let count = format!("\nSkipped {skipped} of {all} submissions, which were marked before.");
    [
        Vec::from_iter((skipped > 0).then_some(count)),
        list_with_heading("Skipped, because other work has replaced it", replaced),
        list_with_heading("Cannot be read, so the earlier marks stay", unread),
    ]
    .concat()
}
