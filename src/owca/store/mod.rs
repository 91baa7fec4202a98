//! Turns a folder of six CSV files into a world (F14), and a world into that folder (F15).
//!
//! | Loading | The data | Saving |
//! |---|---|---|
//! | `folder` | the bytes of each file | `save` |
//! | `csv` | rows of cells | `csv` |
//! | `record`, `rows` | users, species, ... | `rows` |
//! | `load` | the world | `write` |
//!
//! Loading goes down this table, and saving goes up it.
//!
//! Start with `files`, `csv`, `record` and `rows`, which know only the format that the game writes.
//! `lenient` is optional reading: it brings other programs' files into that format.

// The format.
mod csv;
mod files;
mod record;
mod rows;

// What the store keeps that the rules never see.
pub mod error;
pub mod extras;
mod sheet;
pub mod stored;

// Opening a save.
mod built_in;
mod folder;
mod lenient;
pub mod load;
mod version;

// Writing one. Start with `write` and `save`.
mod disk;
mod lock;
mod plan;
pub mod save;
mod scratch;
mod target;
mod write;

// What a game remembers about its own save.
mod alive;
pub mod current;
pub mod place;
pub mod recovery;
