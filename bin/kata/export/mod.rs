//! Packages that set a kata on somebody else's grader.

pub mod gradescope;
mod latex;
pub mod problem;
