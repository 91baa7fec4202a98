//! Optional reading: everything that loading forgives.
//!
//! Saves come from other teams' programs and from spreadsheets. The files here bring them into the
//! form that the game writes, so that `record.rs` and `rows.rs` need to know no other.
//!
//! Whatever has only one meaning is accepted. Whatever has two, such as `1.500`, is left to be
//! refused, because a wrong guess would be saved.

pub mod damage;
pub mod encoding;
pub mod header;
pub mod names;
pub mod repeats;
pub mod spelling;
pub mod strays;
