//! Marks a class. Each submission is confined, judged as `kata judge` would judge it, and gets a
//! score for each step.

mod blocked;
pub mod class;
mod download;
mod exam;
pub mod gradebook;
pub mod layout;
mod marking;
mod program;
mod sites;

pub use self::exam::Exam;
pub use self::marking::{mark, Marked, StepMark};
