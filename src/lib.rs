//! Three small games that come from programming assignments. Read them in this order: [`priest`],
//! [`valley`], [`owca`].
//!
//! An online judge (a website that tests programs) compiles each game as a single file, with an old
//! `rustc` and without Cargo. So this code uses only `std`, and builds on Rust 1.70 in every Rust
//! edition (2015, 2018 and 2021).

// The command `cargo exercise` must work even when a learner's changes to this library do not
// compile. But Cargo always compiles the library before a command. So the next line makes the
// library empty when the Cargo feature `exercises` is on and the feature `tool` is off.
#![cfg(any(not(feature = "exercises"), feature = "tool"))]
// The next two lines forbid `unsafe` code, and warn about public items that have no documentation.
// These settings could be in a `[lints]` table of Cargo.toml, but Cargo 1.70 prints a warning about
// that table.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod args;
pub mod console;
mod error;
mod lines;
pub mod program;
pub mod rng;
mod text;

pub mod owca;
pub mod priest;
pub mod valley;
