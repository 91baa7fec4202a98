//! A *gradebook* is the table that the teacher downloads from Canvas or Moodle. It lists the
//! course's students, with their marks for one assignment.

use crate::grade::spreadsheet::Table;

pub struct Gradebook {
    /// The table that the site can import, but with no students in it yet.
    pub empty_upload_table: Table,
    /// The index of the assignment's column in `empty_upload_table`.
    pub mark_column: usize,
    pub people: Vec<Person>,
    pub note: Option<String>,
}

/// One student in the gradebook, who may have handed in nothing.
#[derive(Default)]
pub struct Person {
    pub id: String,
    /// It is empty if the marking is anonymous.
    pub name: String,
    /// What the summary calls this person.
    pub label: String,
    /// The cells that may have the name of this person's team.
    pub possible_teams: Vec<String>,
    /// The start of the `status` in `grades.csv`, such as `late; `. `None` if the gradebook cannot
    /// tell us.
    pub status: Option<String>,
    /// The points that this person gets for a score of 100.
    pub max_points: f64,
    /// Why we must not change this person's mark, such as `excused`.
    pub why_locked: Option<&'static str>,
    /// This person's row for `upload.csv`. It still has the site's old mark.
    pub upload_row: Vec<String>,
}

/// A student as `grades.csv` has them.
#[derive(Clone)]
pub struct GradedStudent {
    pub name: String,
    pub id: String,
    pub score: Option<f64>,
    /// `None` if the teacher has deleted the row.
    pub row: Option<usize>,
}

/// Whose work each person of a gradebook gets the mark for.
pub struct Matches {
    /// For each person, the index of a [`GradedStudent`]. A team's members have the same index.
    pub work_indexes: Vec<Option<usize>>,
    pub are_teams: bool,
}

impl Gradebook {
    pub fn match_by_id(&self, students: &[GradedStudent]) -> Matches {
        let work_of = |person: &Person| students.iter().position(|it| it.id == person.id);
        Matches {
            work_indexes: self.people.iter().map(work_of).collect(),
            are_teams: false,
        }
    }
}
