//! Marks a class: the same judge as for one learner, in a jail, with a score for each step.

pub mod class;
mod exam;
pub mod gradebook;
mod label;
mod marking;
mod program;

pub use self::exam::Exam;
pub use self::marking::{mark, Marked, StepMark};
