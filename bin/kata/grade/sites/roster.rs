//! The students of a course and their marks for one assignment, as a course site exports them.

use crate::grade::table::Table;

/// A course's list of students, with their marks for one assignment.
pub struct Roster {
    /// The header of the assignment's column.
    pub assignment: String,
    /// A table in the format that the course site can import. It has no students yet.
    pub empty_upload: Table,
    /// The index of the assignment's column in `empty_upload`.
    pub mark_column: usize,
    pub people: Vec<Person>,
}

pub struct Person {
    pub id: String,
    pub name: String,
    /// The team's name. It is empty unless the site says that the students work in teams.
    pub team: String,
    /// The points that this person gets for a score of 100.
    pub max_points: f64,
    /// Why this person's mark must not be changed, if there is a reason.
    pub why_locked: Option<&'static str>,
    /// This person's row for the upload, with the mark that the site has now.
    pub cells: Vec<String>,
}

/// A student who handed in work, with the name, id and score from `grades.csv`.
pub struct GradedStudent {
    pub name: String,
    pub id: String,
    /// The score as text, because the teacher may have typed anything into this cell.
    pub score: String,
}

impl Roster {
    /// For each person in `self.people`, finds the index of the student in `students` who has the
    /// same id.
    pub fn match_by_id(&self, students: &[GradedStudent]) -> Vec<Option<usize>> {
        let work_of = |person: &Person| students.iter().position(|it| it.id == person.id);
        self.people.iter().map(work_of).collect()
    }
}
