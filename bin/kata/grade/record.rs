//! The settings and the students of the first `kata grade`. They are saved so that
//! `kata grade --update` can use them later.

use serde::{Deserialize, Serialize};

use super::class::Student;
use super::layout::Layout;

const MAX_FILE_NAME_LENGTH: usize = 60;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub kata: String,
    pub seed: i64,
    /// The command-line options that affect the marks: how much each step is worth, the marks for a
    /// small format mistake, and the limits for a run.
    pub flags: Vec<String>,
    pub layout: Layout,
    /// Whether the teacher chose `layout` with `--from`. Otherwise we detected it from the file
    /// names.
    pub layout_was_named: bool,
    /// The gradebook column that the teacher chose with `--column`.
    pub column: Option<String>,
    pub students: Vec<RecordedStudent>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedStudent {
    pub name: String,
    pub id: String,
    /// The `NAME` in this student's paths `feedback/NAME.txt` and `sources/NAME/`.
    pub file_name: String,
    pub canvas_feedback_name: Option<String>,
}

impl Record {
    /// Finds a student in the record, or adds the student. It then copies the record's name and id
    /// into `student`.
    pub fn find_or_add(&mut self, student: &mut Student) -> RecordedStudent {
        // Work that came by email has a name, but no id.
        let by_id = |it: &RecordedStudent| !it.id.is_empty() && it.id == student.id;
        let by_name = |it: &RecordedStudent| {
            it.name == student.name && (it.id.is_empty() || student.id.is_empty())
        };
        let known = self.students.iter().position(by_id);
        let known = known.or_else(|| self.students.iter().position(by_name));
        let at = known.unwrap_or_else(|| self.add_student(student));

        let recorded = &mut self.students[at];
        if !student.id.is_empty() {
            recorded.id = student.id.clone();
            recorded.canvas_feedback_name = student.canvas_feedback_name();
        }
        (student.name, student.id) = (recorded.name.clone(), recorded.id.clone());
        recorded.clone()
    }

    fn add_student(&mut self, student: &Student) -> usize {
        let mut name = student.name.clone();
        if self.students.iter().any(|other| other.name == name) {
            name += &format!(" ({})", student.id);
        }
        self.students.push(RecordedStudent {
            file_name: self.unused_file_name(&name),
            name,
            id: String::new(),
            canvas_feedback_name: None,
        });
        self.students.len() - 1
    }

    /// Makes a file name that every system allows and that no other student has. Letter case is
    /// ignored, because `Ann` and `ann` are the same file on Windows.
    fn unused_file_name(&self, student: &str) -> String {
        let is_forbidden = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
        let safe = student.replace(is_forbidden, "_");
        let mut name: String = safe.chars().take(MAX_FILE_NAME_LENGTH).collect();
        let is_taken = |name: &str| {
            let mut others = self.students.iter();
            others.any(|other| other.file_name.to_lowercase() == name.to_lowercase())
        };
        // The folders `.` and `..` exist already.
        while is_taken(&name) || name.chars().all(|c| c == '.') {
            name += "_";
        }
        name
    }
}
