//! Loads a saved game. Read `load.rs` first.
//!
//! The module `lenient` converts files from other programs to the format that the game writes. You
//! can skip that module when you first read this code.

pub mod built_in;
pub mod folder;
pub mod lenient;
pub mod load;
mod sheet;
pub mod version;
