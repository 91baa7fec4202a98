//! Marks the work of a class. `class/` finds the students in a download, `marking/` gives one
//! student's work a score, and `results/` keeps the marks.

pub mod class;
pub mod marking;
pub mod results;
mod spreadsheet;

pub use self::marking::exam::Exam;
