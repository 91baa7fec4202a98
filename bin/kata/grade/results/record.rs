//! `kata grade` saves its settings and its list of students in `record.json`. `kata grade --update`
//! reads that file later, so that late work is marked with the same settings.

use serde::{Deserialize, Serialize};

use crate::grade::class::layout::Layout;
use crate::grade::class::Student;

const MAX_FILE_NAME_LENGTH: usize = 60;

/// The content of `record.json`: how a class was marked, and which students it has.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The name of the kata.
    pub kata: String,
    /// The random seed that was used to generate new cases.
    pub seed: i64,
    /// The command-line options that affect the marks, such as `--weights 1,1,2` and
    /// `--time-limit 3`.
    pub flags: Vec<String>,
    /// How the submitted files are named: by Canvas, by Moodle, or after the students.
    pub layout: Layout,
    /// True if the teacher chose `layout` with `--from`. False if we detected `layout` from the
    /// file names.
    pub layout_was_named: bool,
    /// The assignment's column in the course site's table of marks, if the teacher chose a column
    /// with `--column`.
    pub column: Option<String>,
    pub students: Vec<RecordedStudent>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedStudent {
    pub name: String,
    pub id: String,
    /// The student's name in a form that is safe in a path. It is the `NAME` in `feedback/NAME.txt`
    /// and `sources/NAME/`.
    pub file_name: String,
    pub canvas_feedback_name: Option<String>,
}

impl Record {
    /// Finds `student` in the saved list of students, or adds `student` to the list. Then sets the
    /// name and id of `student` to the saved name and id.
    pub fn find_or_add(&mut self, student: &mut Student) -> RecordedStudent {
        // Search by id first, and then by name. Work that came by email has a name but no id.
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

    /// Makes a file name that every operating system allows and that no other student has. We
    /// ignore capital letters when we compare names, because `Ann` and `ann` are the same file on
    /// Windows.
    fn unused_file_name(&self, student: &str) -> String {
        let is_forbidden = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
        let safe = student.replace(is_forbidden, "_");
        let mut name: String = safe.chars().take(MAX_FILE_NAME_LENGTH).collect();
        let is_taken = |name: &str| {
            let mut others = self.students.iter();
            others.any(|other| other.file_name.to_lowercase() == name.to_lowercase())
        };
        // Add `_` until the name is free. A name with only dots is never free, because `.` means
        // the current folder and `..` means its parent.
        while is_taken(&name) || name.chars().all(|c| c == '.') {
            name += "_";
        }
        name
    }
}
