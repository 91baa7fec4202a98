//! Writes a save, so that neither a crash nor another game can damage it. Start with `write`, which
//! makes the text of the files, and `save`, which puts that text on the disk.

mod disk;
mod lock;
mod plan;
pub mod save;
mod target;
pub mod temporary;
pub mod write;
