//! The list of a course's students, with their marks for one assignment. The teacher downloads this
//! list from the course site (Canvas or Moodle).

use crate::grade::spreadsheet::Table;

/// A course's list of students, with their marks for one assignment.
pub struct Gradebook {
    /// The header of the column with this assignment's marks, such as `Priest (4711)`.
    pub assignment_header: String,
    /// A table in the format that the course site can import. The rows for the students are added
    /// later.
    pub empty_upload_table: Table,
    /// The index of the assignment's column in `empty_upload_table`.
    pub mark_column: usize,
    pub people: Vec<Person>,
}

/// One student in the course's list. This student may have submitted nothing.
pub struct Person {
    pub id: String,
    pub name: String,
    /// The team's name. It is empty unless the site says that the students work in teams.
    pub team: String,
    /// The points that this person gets for a score of 100.
    pub max_points: f64,
    /// The reason why we must not change this person's mark, such as `excused`. `None` if we may
    /// change the mark.
    pub why_locked: Option<&'static str>,
    /// This person's row for the CSV file that the teacher uploads. The row still has the old mark
    /// from the course site.
    pub upload_row: Vec<String>,
}

/// A student who submitted work, with the name, id and score from `grades.csv`.
pub struct GradedStudent {
    pub name: String,
    pub id: String,
    /// The score is text and not a number, because the teacher may have typed anything into
    /// `grades.csv`.
    pub score: String,
}

impl Gradebook {
    /// For each person in `self.people`, finds the index of the student in `students` who has the
    /// same id.
    pub fn match_by_id(&self, students: &[GradedStudent]) -> Vec<Option<usize>> {
        let work_of = |person: &Person| students.iter().position(|it| it.id == person.id);
        self.people.iter().map(work_of).collect()
    }
}
