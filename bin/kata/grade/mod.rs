//! Marks the work of a class of students. Each student's program runs in a sandbox, which protects
//! the teacher's files. We judge the program in the same way as `kata judge` does. The student gets
//! a score for each step (each part of the task).

mod blocked;
pub mod class;
pub mod copies;
mod download;
mod exam;
mod feedback;
pub mod feedback_file;
pub mod gradebook;
pub mod layout;
mod marking;
pub mod marks_folder;
mod program;
pub mod record;
mod sites;
pub mod sources;
pub mod summary;
mod table;
pub mod upload;

pub use self::exam::Exam;
pub use self::marking::{mark_student, MarkedWork, StepMark};
