//! Turns results into text. Nothing here prints.

pub mod causes;
pub mod display;
pub mod duel;
pub mod evidence;
mod json;
mod progress;
pub mod screen;
pub mod slips;
mod summary;

pub use self::display::escape_invisible;
pub use self::json::json;
pub use self::summary::{compile_error_lines, solution_name_line, warnings, Report};

/// Joins lines into one text, with a line break after each.
pub fn join_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}
