//! Makes the two files that go back to Canvas or Moodle: `upload.csv` with the marks, and
//! `feedback.zip` with the feedback.

use std::path::Path;

use anyhow::{bail, Context, Result};

use super::grades::Grades;
use super::marks_folder::MarksFolder;
use super::record::Record;
use super::summary::list_with_heading;
use crate::files::{archive, Content, Files};
use crate::grade::class::layout::Layout;
use crate::grade::class::sites::gradebook::{Gradebook, GradedStudent, Matches, Person};
use crate::grade::class::sites::{canvas, moodle};
use crate::grade::class::student_names::is_same_name;
use crate::grade::spreadsheet;

/// A gradebook, and the work that belongs to each person in it.
pub struct MatchedGradebook {
    gradebook: Gradebook,
    students: Vec<GradedStudent>,
    matches: Matches,
}

impl MatchedGradebook {
    /// Returns an error if the gradebook at `path` cannot be used for this class.
    pub fn read(
        path: &Path,
        record: &Record,
        mut students: Vec<GradedStudent>,
    ) -> Result<MatchedGradebook> {
        let column = record.column.as_deref();
        let read = || {
            let (gradebook, match_people_to_work): (_, fn(&_, &_) -> _) = match record.layout {
                Layout::Canvas => (
                    canvas::read_gradebook(path, column)?,
                    canvas::match_people_to_work,
                ),
                Layout::Moodle => (
                    moodle::read_gradebook(path, column)?,
                    moodle::match_people_to_work,
                ),
                Layout::Folder => bail!(
                    "students are matched by their ids, and only a download from Canvas or \
                    Moodle has those"
                ),
            };
            if !match_people_to_work(&gradebook, &students)?.are_teams {
                find_missing_ids(&gradebook, &mut students);
            }
            let matches = match_people_to_work(&gradebook, &students)?;
            Ok(MatchedGradebook {
                gradebook,
                students,
                matches,
            })
        };
        read().with_context(|| format!("cannot use {} as the gradebook", path.display()))
    }

    pub fn note(&self) -> Option<&str> {
        self.gradebook.note.as_deref()
    }

    fn people_and_work(&self) -> impl Iterator<Item = (&Person, Option<&GradedStudent>)> {
        let work = self.matches.work_indexes.iter();
        self.gradebook
            .people
            .iter()
            .zip(work.map(|at| at.map(|at| &self.students[at])))
    }

    pub fn copy_ids_and_statuses_to(&self, grades: &mut Grades) {
        for (person, work) in self.people_and_work() {
            let Some(GradedStudent {
                row: Some(row), id, ..
            }) = work
            else {
                continue;
            };
            grades.fill_in_id(*row, id);
            if let Some(from_site) = &person.status {
                let (_, judged) = grades.split_status(*row);
                grades.set_cell(*row, "status", format!("{from_site}{judged}"));
            }
        }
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
        for (person, work) in self.people_and_work() {
            let Some(student) = work else {
                absent.push(person.label.clone());
                continue;
            };
            let (Some(score), None) = (student.score, person.why_locked) else {
                let reason = person.why_locked.unwrap_or("no score");
                left_out.push(format!("{}: {reason}", person.label));
                continue;
            };
            // Both sites store two decimals. Moodle ignores a mark that is above the maximum.
            let points = ((score * person.max_points).round() / 100.0).min(person.max_points);
            let mut cells = person.upload_row.clone();
            let old = &mut cells[self.gradebook.mark_column];
            if !old.trim().is_empty() && spreadsheet::parse_number(old) != Some(points) {
                replaced.push(format!("{}: {old} becomes {points}", person.label));
            }
            *old = points.to_string();
            upload.rows.push(cells);
            marks += 1;
        }

        let students = self.students.iter().enumerate();
        let not_in_gradebook =
            students.filter(|(at, _)| !self.matches.work_indexes.contains(&Some(*at)));
        let not_in_gradebook = not_in_gradebook.map(|(_, student)| student.name.clone());
        let (people, assignment) = (
            self.gradebook.people.len(),
            upload.header[self.gradebook.mark_column].trim(),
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
}

/// Work that came by email has no id. It gets the id of the person with that name, if there is only
/// one such person, and no other work has that id.
fn find_missing_ids(gradebook: &Gradebook, students: &mut [GradedStudent]) {
    for at in 0..students.len() {
        let is_named =
            |it: &&Person| students[at].id.is_empty() && is_same_name(&students[at].name, &it.name);
        if let [person] = Vec::from_iter(gradebook.people.iter().filter(is_named))[..] {
            if students.iter().all(|other| other.id != person.id) {
                students[at].id = person.id.clone();
            }
        }
    }
}

pub fn feedback_zip_and_summary(
    folder: &MarksFolder,
    matched: Option<&MatchedGradebook>,
) -> Result<(Vec<u8>, Vec<String>)> {
    // Moodle reads a team's number as the id of a group, and the worksheet does not have those ids.
    // So for teams, only the number from the download is safe.
    let matched = matched.filter(|it| !it.matches.are_teams);
    let (mut zip, mut left_out) = (Files::new(), Vec::new());
    for (at, student) in folder.record.students.iter().enumerate() {
        let id = matched.map_or(&student.id, |it| &it.students[at].id);
        let name = match folder.record.layout {
            Layout::Moodle => moodle::feedback_name(&student.name, id),
            _ => student.canvas_feedback_name.clone(),
        };
        let path = folder.feedback_path(student);
        match name.filter(|_| path.is_file()) {
            Some(name) => {
                let content = canvas::feedback_content(&name, Content::OnDisk(path))?;
                zip.insert(name.into(), content);
            }
            None => left_out.push(student.name.clone()),
        }
    }
    let heading = "Not in feedback.zip, so send their feedback in another way";
    Ok((archive::pack(&zip)?, list_with_heading(heading, left_out)))
}
