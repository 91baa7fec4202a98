//! Marks the work of a class. Each student's program runs in a sandbox, which protects the
//! teacher's files. The program is judged in the same way as with `kata judge`, and gets a score
//! for each step.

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
pub use self::marking::{mark, MarkedWork, StepMark};
