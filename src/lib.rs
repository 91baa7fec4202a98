//! Three small games set as programming assignments. Read them in this order: [`priest`],
//! [`valley`], [`owca`].
//!
//! Graders compile each game as a single file with an old `rustc` and no Cargo. So everything here
//! uses `std` alone, and builds on Rust 1.70 in every edition.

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
