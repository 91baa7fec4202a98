//! Reads and changes `grades.csv`, the table with a row of marks for each student.
//!
//! The teacher may edit `grades.csv`, sort it, add columns to it, and save it with Excel. So we
//! find rows and columns by their names, and not by their positions. We change a student's row only
//! when we mark that student again.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::record::RecordedStudent;
use crate::grade::class::sites::gradebook::GradedStudent;
use crate::grade::class::Student;
use crate::grade::marking::exam::Exam;
use crate::grade::marking::score::{to_percent, MarkedWork};
use crate::grade::spreadsheet::{find_cell_index, Table};
use crate::report::escape_invisible;

/// Without this character at the start of a file, Excel does not know that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// One student's results, which become one row of `grades.csv`.
#[derive(Default)]
pub struct StudentResult {
    pub student_name: String,
    id: String,
    /// The score from 0 to 100, or `None` if the work cannot be judged.
    pub score: Option<f64>,
    /// The text for the column `status`, such as `judged` or `late; does not compile`.
    pub status: String,
    /// The student's score for each step (each part of the task), from 0 to 100.
    step_scores: Vec<f64>,
    /// The cases that the student's program failed, as indexes into `Exam::cases`. Newly generated
    /// cases and cases with only a small mistake are not included.
    pub failed_case_indexes: Vec<usize>,
    /// How often the student's computer player wins against a perfect player, in percent. `None` if
    /// we did not measure the player.
    win_chance: Option<f64>,
    /// Short reasons why the teacher should look at this work. We write the reasons in the column
    /// `check` of `grades.csv`.
    pub notes_for_teacher: Vec<String>,
}

impl StudentResult {
    pub fn new(student: &Student, marked: Result<MarkedWork>) -> StudentResult {
        let late = if student.is_late { "late; " } else { "" };
        let status = match &marked {
            Ok(marked) if marked.compiles => "judged".to_string(),
            Ok(_) => "does not compile".to_string(),
            Err(error) => format!("not judged: {error:#}"),
        };
        let mut row = StudentResult {
            student_name: student.name.clone(),
            id: student.id.clone(),
            status: escape_invisible(format!("{late}{status}")),
            ..StudentResult::default()
        };
        if let Ok(marked) = marked {
            row.score = Some(marked.score);
            row.step_scores = marked
                .steps
                .iter()
                .map(|it| to_percent(it.earned_fraction))
                .collect();
            row.failed_case_indexes = marked.failed_case_indexes;
            row.win_chance = marked.win_chance;
            row.notes_for_teacher = marked.notes_for_teacher;
        }
        row.notes_for_teacher.extend(student.replaced_upload_note());
        row
    }
}

/// The content of `grades.csv`.
pub struct Grades {
    table: Table,
}

impl Grades {
    pub fn empty() -> Grades {
        Grades {
            table: Table::new(Vec::new()),
        }
    }

    pub fn read(path: &Path) -> Result<Grades> {
        let is_header = |row: &[String]| {
            find_cell_index(row, "student").is_some() && find_cell_index(row, "score").is_some()
        };
        let table = Table::read(path, is_header)?.with_context(|| {
            let path = path.display();
            format!("{path} needs the columns student and score; restore these column names")
        })?;
        Ok(Grades { table })
    }

    /// Replaces the student's row in the table, or adds a new row. Returns the old score if the
    /// student already had a row.
    pub fn set_student_row(&mut self, exam: &Exam<'_>, row: &StudentResult) -> Option<String> {
        let old_row = self.find_rows(&row.student_name, &row.id).first().copied();
        let old_score = old_row.map(|at| self.cell(at, "score").to_string());
        let at = old_row.unwrap_or_else(|| {
            let table = &mut self.table;
            table.rows.push(vec![String::new(); table.header.len()]);
            table.rows.len() - 1
        });

        let decimal_sign = self.decimal_sign();
        let number = |number: Option<f64>| {
            number.map_or(String::new(), |it| {
                it.to_string().replace('.', decimal_sign)
            })
        };
        self.set_cell(at, "student", escape_formula(&row.student_name));
        self.set_cell(at, "score", number(row.score));
        self.set_cell(at, "status", row.status.clone());
        for step in 0..exam.step_fractions.len() {
            let percentage = row
                .step_scores
                .get(step)
                .copied()
                .filter(|_| exam.is_step_marked(step));
            self.set_cell(at, &exam.step_name(step), number(percentage));
        }
        self.set_cell(at, "win_chance", number(row.win_chance));
        self.set_cell(
            at,
            "check",
            escape_formula(&escape_invisible(row.notes_for_teacher.join("; "))),
        );
        self.set_cell(at, "id", escape_formula(&row.id));
        old_score
    }

    /// Returns each student in `recorded`, with the score that `grades.csv` has now. The score is
    /// empty if the student has no row. The teacher may have added rows for other students. We
    /// return those students too, if their rows have an id.
    pub fn students_with_scores(&self, recorded: &[RecordedStudent]) -> Result<Vec<GradedStudent>> {
        let mut other_rows = Vec::from_iter(0..self.table.rows.len());
        let mut students = Vec::new();
        for RecordedStudent { name, id, .. } in recorded {
            let rows = self.find_rows(name, id);
            ensure!(
                rows.len() <= 1,
                "grades.csv has several rows for {name}; keep only one"
            );
            other_rows.retain(|at| !rows.contains(at));
            let cell = |column| rows.first().map_or("", |at| self.cell(*at, column));
            students.push(GradedStudent {
                name: name.clone(),
                // If the work came by email, we do not know the student's id. So we use the id that
                // the teacher may have typed into `grades.csv`.
                id: if id.is_empty() { cell("id") } else { id }.into(),
                score: cell("score").into(),
            });
        }
        other_rows.retain(|at| !self.cell(*at, "id").is_empty());
        students.extend(other_rows.into_iter().map(|at| GradedStudent {
            name: self.cell(at, "student").into(),
            id: self.cell(at, "id").into(),
            score: self.cell(at, "score").into(),
        }));
        Ok(students)
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        Ok([BYTE_ORDER_MARK.as_bytes(), &self.table.to_csv()?].concat())
    }

    /// Returns the indexes of the rows with this student id. If no row has the id, returns the
    /// indexes of the rows with this student name.
    fn find_rows(&self, name: &str, id: &str) -> Vec<usize> {
        let rows_where = |column: &str, is_wanted: &dyn Fn(&str) -> bool| {
            let rows = 0..self.table.rows.len();
            Vec::from_iter(rows.filter(|at| is_wanted(self.cell(*at, column))))
        };
        let mut rows = rows_where("id", &|cell| !id.is_empty() && cell == id);
        if rows.is_empty() {
            rows = rows_where("student", &|cell| {
                cell == name.trim() || cell == escape_formula(name).trim()
            });
        }
        // A student's name may be a number such as 007, and Excel saves 007 as 7. So we also search
        // for the number without the zeros at its start.
        if let (true, Ok(number)) = (rows.is_empty(), name.parse::<u64>()) {
            rows = rows_where("student", &|cell| cell == number.to_string());
        }
        rows
    }

    fn cell(&self, row: usize, column: &str) -> &str {
        let column = self.table.column_index(column);
        column.map_or("", |column| self.table.rows[row][column].trim())
    }

    /// Sets one cell. If the table does not have the column, the column is added at the end.
    fn set_cell(&mut self, row: usize, column: &str, text: String) {
        let table = &mut self.table;
        let at = table.column_index(column).unwrap_or_else(|| {
            let at = table.header.len();
            table.header.push(column.into());
            for row in &mut table.rows {
                row.insert(at, String::new());
            }
            at
        });
        table.rows[row][at] = text;
    }

    /// Returns the decimal separator, which is `.` or `,`. A spreadsheet program that separates
    /// cells with `;` usually expects `87,5` instead of `87.5`.
    fn decimal_sign(&self) -> &'static str {
        let has_a_point = (0..self.table.rows.len()).any(|at| self.cell(at, "score").contains('.'));
        if self.table.separator == b';' && !has_a_point {
            ","
        } else {
            "."
        }
    }
}

/// Puts `'` before a text such as `=1+1`. Otherwise a spreadsheet program treats it as a formula.
fn escape_formula(text: &str) -> String {
    let is_a_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_a_formula { "'" } else { "" })
}
