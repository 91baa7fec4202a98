//! What `--update` must know about the first marking: its settings and its students.

use serde::{Deserialize, Serialize};

use super::class::Student;
use super::layout::Layout;

const LONGEST_FILE_NAME: usize = 60;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub kata: String,
    pub seed: i64,
    /// The flags that set the weights, the credit for a near case, and the limits.
    pub flags: Vec<String>,
    pub layout: Layout,
    /// Whether the teacher named the layout with `--from`.
    pub layout_was_named: bool,
    /// The value of `--column`.
    pub column: Option<String>,
    pub students: Vec<RecordedStudent>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedStudent {
    pub name: String,
    pub id: String,
    /// The name of the student's file in `feedback/` without `.txt`, and of the folder in
    /// `sources/`.
    pub file_name: String,
    pub canvas_feedback_name: Option<String>,
}

impl Record {
    /// Finds a student in the record, or adds a new one. The name and the id in `student` are then
    /// changed to the recorded ones.
    pub fn find_or_add(&mut self, student: &mut Student) -> RecordedStudent {
        // Work that came by email has a name, but no id.
        let by_id = |it: &RecordedStudent| !it.id.is_empty() && it.id == student.id;
        let by_name = |it: &RecordedStudent| {
            it.name == student.name && (it.id.is_empty() || student.id.is_empty())
        };
        let known = self.students.iter().position(by_id);
        let known = known.or_else(|| self.students.iter().position(by_name));
        let at = known.unwrap_or_else(|| self.add(student));

        let recorded = &mut self.students[at];
        if !student.id.is_empty() {
            recorded.id = student.id.clone();
            recorded.canvas_feedback_name = student.canvas_feedback_name();
        }
        (student.name, student.id) = (recorded.name.clone(), recorded.id.clone());
        recorded.clone()
    }

    fn add(&mut self, student: &Student) -> usize {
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
        let mut name: String = safe.chars().take(LONGEST_FILE_NAME).collect();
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
