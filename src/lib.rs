//! Three small games set as programming assignments. Read them in this order: [`priest`],
//! [`valley`], [`owca`].
//!
//! Graders compile each game as a single file with an old `rustc` and no Cargo. So everything here
//! uses `std` alone, and builds on Rust 1.70 in every edition.

// Cargo compiles this library before any program of the package, `cargo exercise` included. That
// command must work while a learner's code does not compile, so for it the library is empty.
#![cfg(any(not(feature = "exercises"), feature = "tool"))]
// These lints are not in a `[lints]` table of Cargo.toml, because Cargo 1.70 would warn about it.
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
