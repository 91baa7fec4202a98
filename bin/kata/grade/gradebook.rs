//! `grades.csv`, with a row for each student.
//!
//! The teacher may edit this file, sort it, add columns to it, and save it with Excel. So rows and
//! columns are found by their names, and a cell changes only when its student is marked again.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::class::Student;
use super::exam::Exam;
use super::marking::{percent, MarkedWork};
use super::record::RecordedStudent;
use super::sites::roster::GradedStudent;
use super::table::{position, Table};
use crate::report::escape_invisible;

/// Without this character at the start of a file, Excel does not know that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// One student's results.
#[derive(Default)]
pub struct Row {
    pub student: String,
    id: String,
    /// The score from 0 to 100, or `None` if the work cannot be judged.
    pub score: Option<f64>,
    pub status: String,
    /// The percentage for each step.
    steps: Vec<f64>,
    /// The kata's stored cases that failed, as indexes into `Exam::cases`.
    pub failed: Vec<usize>,
    /// How often the student's game strategy wins, in percent. `None` if we did not measure that.
    win_chance: Option<f64>,
    /// Short reasons why the teacher should look at this work. They go into the column `check`.
    pub checks: Vec<String>,
}

impl Row {
    pub fn new(student: &Student, marked: Result<MarkedWork>) -> Row {
        let late = if student.is_late { "late; " } else { "" };
        let status = match &marked {
            Ok(marked) if marked.compiles => "judged".to_string(),
            Ok(_) => "does not compile".to_string(),
            Err(error) => format!("not judged: {error:#}"),
        };
        let mut row = Row {
            student: student.name.clone(),
            id: student.id.clone(),
            status: escape_invisible(format!("{late}{status}")),
            ..Row::default()
        };
        if let Ok(marked) = marked {
            row.score = Some(marked.score);
            row.steps = marked.steps.iter().map(|it| percent(it.credit)).collect();
            row.failed = marked.failed;
            row.win_chance = marked.win_chance;
            row.checks = marked.checks;
        }
        row.checks.extend(student.replaced_upload_note());
        row
    }
}

pub struct Gradebook {
    table: Table,
}

impl Gradebook {
    pub fn empty() -> Gradebook {
        Gradebook {
            table: Table::new(Vec::new()),
        }
    }

    pub fn read(path: &Path) -> Result<Gradebook> {
        let is_header =
            |row: &[String]| position(row, "student").is_some() && position(row, "score").is_some();
        let table = Table::read(path, is_header)?.with_context(|| {
            let path = path.display();
            format!("{path} needs the columns student and score; restore these column names")
        })?;
        Ok(Gradebook { table })
    }

    /// Replaces or adds a student's row. It returns the old score if the student had a row.
    pub fn set(&mut self, exam: &Exam<'_>, row: &Row) -> Option<String> {
        let old_row = self.find_rows(&row.student, &row.id).first().copied();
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
        self.set_cell(at, "student", escape_formula(&row.student));
        self.set_cell(at, "score", number(row.score));
        self.set_cell(at, "status", row.status.clone());
        for step in 0..exam.shares.len() {
            let percentage = row
                .steps
                .get(step)
                .copied()
                .filter(|_| exam.is_marked(step));
            self.set_cell(at, &exam.step_name(step), number(percentage));
        }
        self.set_cell(at, "win_chance", number(row.win_chance));
        self.set_cell(
            at,
            "check",
            escape_formula(&escape_invisible(row.checks.join("; "))),
        );
        self.set_cell(at, "id", escape_formula(&row.id));
        old_score
    }

    /// Returns every student with the score that `grades.csv` has now. The result includes each row
    /// that the teacher added, if the row has an id. It also includes the students in `recorded`
    /// who have no row.
    pub fn scores(&self, recorded: &[RecordedStudent]) -> Result<Vec<GradedStudent>> {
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
                // The teacher can type the id of a student whose work came by email.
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

    /// Returns the indexes of the rows with this id. If there are none, it looks for rows with this
    /// name.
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
        // Excel saves the student number 007 as 7.
        if let (true, Ok(number)) = (rows.is_empty(), name.parse::<u64>()) {
            rows = rows_where("student", &|cell| cell == number.to_string());
        }
        rows
    }

    fn cell(&self, row: usize, column: &str) -> &str {
        let column = self.table.column(column);
        column.map_or("", |column| self.table.rows[row][column].trim())
    }

    /// Sets one cell. If the table does not have the column, the column is added at the end.
    fn set_cell(&mut self, row: usize, column: &str, text: String) {
        let table = &mut self.table;
        let at = table.column(column).unwrap_or_else(|| {
            let at = table.header.len();
            table.header.push(column.into());
            for row in &mut table.rows {
                row.insert(at, String::new());
            }
            at
        });
        table.rows[row][at] = text;
    }

    /// Returns the character to write before decimals. A spreadsheet program that separates cells
    /// with `;` usually expects `87,5` instead of `87.5`.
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
