//! Loads a saved game. Read `load.rs` first.
//!
//! `lenient` changes the files of other programs into the format that the game writes. You can skip
//! it when you first read this code.

pub mod built_in;
pub mod folder;
pub mod lenient;
pub mod load;
mod sheet;
pub mod version;
