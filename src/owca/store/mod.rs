//! Turns a folder of six CSV files into a world (F14), and a world into that folder (F15).
//!
//! ```text
//! folder <-> bytes <-> rows of cells <-> cells by column <-> users, species, ... <-> world
//!     folder.rs     csv.rs         record.rs            rows.rs                load.rs
//!     save.rs                                                                  write.rs
//! ```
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
