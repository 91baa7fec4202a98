//! Accepts files that are not quite in the game's own format.
//!
//! Saves come from other teams' programs and from spreadsheets. The files here bring them into the
//! form that the game writes, so that `record.rs` and `rows.rs` need to know no other.
//!
//! A value with only one possible meaning is accepted. A value with two, such as `1.500`, is
//! refused, because the next save would make a wrong guess permanent.

pub mod broken_rows;
pub mod encoding;
pub mod header;
pub mod names;
pub mod repeats;
pub mod spelling;
pub mod unusable_rows;
