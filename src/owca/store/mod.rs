//! Turns a folder of six CSV files into a world (F14), and a world into that folder (F15).
//!
//! | Loading | The data | Saving |
//! |---|---|---|
//! | `opening/folder.rs` | the bytes of each file | `writing/save.rs` |
//! | `format/csv.rs` | rows of cells | `format/csv.rs` |
//! | `format/record.rs`, `format/rows.rs` | users, species, ... | `format/rows.rs` |
//! | `opening/load.rs` | the world | `writing/write.rs` |
//!
//! Loading goes down this table, and saving goes up it. A game starts both from
//! `playing/current.rs`.
//!
//! Read the folders in this order: `format`, `data`, `opening`, `writing`, `playing`. Each one uses
//! only the folders before it.

pub mod data;
pub mod format;
pub mod opening;
pub mod playing;
pub mod writing;
