//! Saves a game in such a way that a crash, or another running game, cannot damage the files. First
//! read `write.rs`, which makes the text of the files, and `save.rs`, which puts that text on the
//! disk.

mod disk;
mod lock;
mod plan;
pub mod save;
mod target;
pub mod temporary;
pub mod write;
