//! Loads a world (feature F14) and saves it (feature F15). A saved game, or "save", is a folder of
//! six CSV files.
//!
//! | Loading | The data | Saving |
//! |---|---|---|
//! | `opening/folder.rs` | the bytes of each file | `writing/save.rs` |
//! | `format/csv.rs` | rows of cells | `format/csv.rs` |
//! | `format/record.rs`, `format/rows.rs` | users, species, ... | `format/rows.rs` |
//! | `opening/load.rs` | the world | `writing/write.rs` |
//!
//! Loading follows this table from top to bottom, and saving follows it from bottom to top. A
//! running game loads and saves through `playing/current.rs`.
//!
//! Read the folders in this order: `format`, `data`, `opening`, `writing`, `playing`. Each one uses
//! only the folders before it.

pub mod data;
pub mod format;
pub mod opening;
pub mod playing;
pub mod writing;
