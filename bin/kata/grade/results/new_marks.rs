//! Puts the results of a judging into the record, where they wait until they are saved.

use anyhow::Result;

use super::feedback_file;
use super::grades::{escape_formula, Grades};
use super::record::{Record, UnsavedMarks};
use crate::grade::marking::exam::Exam;
use crate::grade::marking::score::{to_percent, MarkedWork};
use crate::report::escape_invisible;

pub struct JudgedStudent {
    /// The student's index in the record.
    pub at: usize,
    pub name: String,
    /// Whether this work has never been judged before.
    pub is_new: bool,
    pub is_late: bool,
    /// An error says why the work could not be judged.
    pub marked: Result<MarkedWork>,
    /// Everything for the column `check`.
    pub notes: Vec<String>,
}

impl JudgedStudent {
    pub fn score(&self) -> Option<f64> {
        self.marked.as_ref().ok().map(|it| it.score)
    }

    pub fn status(&self) -> String {
        match &self.marked {
            Ok(marked) if marked.compiles => "judged".into(),
            Ok(_) => "does not compile".into(),
            Err(error) => escape_invisible(format!("not judged: {error:#}")),
        }
    }

    pub fn add_to_record(&self, record: &mut Record, exam: &Exam<'_>, grades: &Grades) {
        let student = &mut record.students[self.at];
        let old_score = grades.row_of(student).map(|row| grades.cell(row, "score"));
        let typed_score = old_score.filter(|it| !self.is_new && student.is_typed_score(it));
        student.typed_score = typed_score.map(String::from);
        student.score = self.score();
        if self.is_new {
            student.details_checksum = None;
        }
        // A step that was removed or renamed keeps its column, but not its old numbers.
        let old_steps = record.steps.iter();
        let empty_cells = old_steps.map(|(name, _)| (name.clone(), String::new()));
        student.unsaved = Some(UnsavedMarks {
            cells: empty_cells.chain(self.cells(exam, grades)).collect(),
            outdated_score: old_score.unwrap_or("").into(),
            feedback_details: feedback_file::details(exam, &self.marked),
        });
    }

    /// The name and the new text of each column, apart from `score`.
    fn cells(&self, exam: &Exam<'_>, grades: &Grades) -> Vec<(String, String)> {
        let late = if self.is_late { "late; " } else { "" };
        let mut cells = vec![("status".into(), format!("{late}{}", self.status()))];
        let marked = self.marked.as_ref().ok();
        for at in 0..exam.step_fractions.len() {
            let marked = marked.filter(|_| exam.is_step_marked(at));
            let percent = marked.map(|it| to_percent(it.steps[at].earned_fraction));
            cells.push((exam.step_name(at), grades.number_text(percent)));
        }
        let win_chance = grades.number_text(marked.and_then(|it| it.win_chance));
        let check = escape_formula(&escape_invisible(self.notes.join("; ")));
        cells.extend([("win_chance".into(), win_chance), ("check".into(), check)]);
        cells
    }
}
