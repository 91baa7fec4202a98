//! Accepts files that differ a little from the game's own format.
//!
//! A saved game may come from a spreadsheet, or from another team's solution of the assignment.
//! These modules convert its data to the game's own format. So `record.rs` and `rows.rs` need to
//! know only that format.
//!
//! A value with only one possible meaning is accepted. `1.500` is refused, because it could mean
//! 1.5 or 1500. If the game guessed wrongly, saving would write the wrong number to the file.

pub mod broken_rows;
pub mod encoding;
pub mod header;
pub mod names;
pub mod repeats;
pub mod spelling;
pub mod unusable_rows;
