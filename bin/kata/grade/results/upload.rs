//! Prepares the two files that the teacher uploads to the course site (Canvas or Moodle):
//! `upload.csv` with the marks, and `feedback.zip` with the feedback.

use std::path::Path;

use anyhow::{bail, Context, Result};

use super::record::{Record, RecordedStudent};
use super::summary::list_with_heading;
use crate::grade::class::layout::Layout;
use crate::grade::class::sites::gradebook::{Gradebook, GradedStudent, Person};
use crate::grade::class::sites::{canvas, moodle};
use crate::grade::spreadsheet;

/// A course's list of students from Canvas or Moodle, and the submitted work that belongs to each
/// person.
pub struct MatchedGradebook {
    gradebook: Gradebook,
    students: Vec<GradedStudent>,
    /// For each person in `gradebook.people`, the index of that person's work in `students`. The index
    /// is `None` if the person submitted nothing. The members of a team have the same index.
    work_indexes: Vec<Option<usize>>,
}

impl MatchedGradebook {
    /// Reads the file `export`, which is the table of marks that the teacher downloaded from Canvas
    /// or Moodle. Then finds each person's work in `students`. Returns an error if the file cannot
    /// be used for this class.
    pub fn read(
        export: &Path,
        record: &Record,
        students: Vec<GradedStudent>,
    ) -> Result<MatchedGradebook> {
        let column = record.column.as_deref();
        let read = || {
            let (gradebook, match_people_to_work): (_, fn(&_, &_) -> _) = match record.layout {
                Layout::Canvas => (
                    canvas::read_gradebook(export, column)?,
                    canvas::match_people_to_work,
                ),
                Layout::Moodle => (
                    moodle::read_gradebook(export, column)?,
                    moodle::match_people_to_work,
                ),
                Layout::Folder => bail!(
                    "students are matched by their ids, and only a download from Canvas or \
                    Moodle has those"
                ),
            };
            let work_indexes = match_people_to_work(&gradebook, &students)?;
            Ok(MatchedGradebook {
                gradebook,
                students,
                work_indexes,
            })
        };
        read().with_context(|| format!("cannot use {} as the gradebook", export.display()))
    }

    /// Returns the CSV file to upload, and a summary for the teacher. The summary says who gets a
    /// mark and who does not.
    ///
    /// The file has rows only for the people who get a mark. A row for any other person could do
    /// harm. If its mark were empty, Canvas would remove the person's mark. If it repeated the old
    /// mark, it could replace a newer mark that the teacher has typed on the site.
    pub fn upload_csv_and_summary(&self) -> Result<(Vec<u8>, Vec<String>)> {
        let mut upload = self.gradebook.empty_upload_table.clone();
        let (mut absent, mut left_out, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        let mut marks = 0;
        for (person, work) in self.gradebook.people.iter().zip(&self.work_indexes) {
            let Some(student) = work.map(|at| &self.students[at]) else {
                absent.push(person.name.clone());
                continue;
            };
            let points = match score_to_points(person, &student.score) {
                Ok(points) => points,
                Err(reason) => {
                    left_out.push(format!("{}: {reason}", person.name));
                    continue;
                }
            };
            let mut cells = person.upload_row.clone();
            let old = &mut cells[self.gradebook.mark_column];
            if !old.trim().is_empty() && spreadsheet::parse_number(old) != Some(points) {
                replaced.push(format!("{}: {old} becomes {points}", person.name));
            }
            *old = points.to_string();
            upload.rows.push(cells);
            marks += 1;
        }

        let students = self.students.iter().enumerate();
        let not_in_gradebook = students.filter(|(at, _)| !self.work_indexes.contains(&Some(*at)));
        let not_in_gradebook = not_in_gradebook.map(|(_, student)| student.name.clone());
        let (people, assignment) = (
            self.gradebook.people.len(),
            &self.gradebook.assignment_header,
        );
        let lines = [
            list_with_heading(
                "In upload.csv",
                [format!(
                    "marks for {marks} of {people} students, in the column {assignment}"
                )],
            ),
            list_with_heading(
                "These marks replace different marks in the gradebook",
                replaced,
            ),
            list_with_heading("In the gradebook, but handed in nothing", absent),
            list_with_heading("Handed in work, but not in the gradebook", not_in_gradebook),
            list_with_heading("Handed in work, but left out of upload.csv", left_out),
        ];
        Ok((upload.to_csv()?, lines.concat()))
    }

    /// Returns the people in the course's list who get the mark of `student`. If `student` is a
    /// team, they are all the members of the team.
    fn people_who_get_mark<'a>(
        &'a self,
        student: &'a RecordedStudent,
    ) -> impl Iterator<Item = &'a Person> {
        let is_this_student = |at: usize| self.students[at].name == student.name;
        let pairs = self.gradebook.people.iter().zip(&self.work_indexes);
        pairs.filter_map(move |(person, work)| work.is_some_and(is_this_student).then_some(person))
    }
}

/// Converts a score out of 100 to the assignment's points. For example, a score of 50 gives 10
/// points if the maximum is 20 points. An error says why the person gets no mark.
fn score_to_points(person: &Person, score: &str) -> Result<f64, String> {
    if let Some(reason) = person.why_locked {
        return Err(reason.into());
    }
    if score.is_empty() {
        return Err("no score".into());
    }
    let percent = spreadsheet::parse_number(score.trim_end_matches('%'));
    let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
    let percent = percent.ok_or(format!("the score {score} is not a number from 0 to 100"))?;
    // Canvas and Moodle store two decimals, so we round to two decimals. The rounded mark must not
    // be above the maximum, because Moodle ignores a mark that is too high.
    let rounded = (percent * person.max_points).round() / 100.0;
    Ok(rounded.min(person.max_points))
}

/// Returns the paths of a student's feedback inside `feedback.zip`. There may be several paths,
/// because in Moodle each member of a team gets a copy.
pub fn feedback_paths_in_zip(
    layout: Layout,
    student: &RecordedStudent,
    gradebook: Option<&MatchedGradebook>,
) -> Vec<String> {
    let for_moodle = |id: &str| moodle::feedback_name(&student.name, id);
    match (layout, gradebook) {
        (Layout::Canvas, _) => Vec::from_iter(student.canvas_feedback_name.clone()),
        (Layout::Moodle, None) => Vec::from_iter(for_moodle(&student.id)),
        (Layout::Moodle, Some(gradebook)) => {
            let people = gradebook.people_who_get_mark(student);
            people.filter_map(|person| for_moodle(&person.id)).collect()
        }
        (Layout::Folder, _) => Vec::new(),
    }
}
