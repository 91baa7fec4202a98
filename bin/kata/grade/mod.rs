//! Marks the work of a class. `class/` finds the students in a download, `intake.rs` decides which
//! work is new, `tasks.rs` chooses the work to judge, `judging.rs` lets `marking/` give each piece
//! a score, and `results/` keeps the marks. `mark_class.rs` calls them in that order.

pub mod class;
mod intake;
mod judging;
pub mod mark_class;
pub mod marking;
pub mod request;
pub mod results;
mod spreadsheet;
mod tasks;
