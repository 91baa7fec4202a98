//! Joins a Rust program into one file. Each `mod name;` becomes `mod name { ... }`, and the tests
//! are removed.
//!
//! The source files are copied as text, so their comments and formatting stay. We use a parser only
//! to find the few places that must change.

pub mod assemble;
pub mod check;
mod marks;
pub mod program;
#[cfg(test)]
mod tests;
