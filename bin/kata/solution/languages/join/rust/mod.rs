//! Rust. Each `mod name;` becomes `mod name { ... }`, and the tests are left out.
//!
//! The sources are copied as text, so their comments and formatting stay. A parser only finds the
//! few places that must change.

pub mod assemble;
pub mod check;
mod marks;
pub mod program;
#[cfg(test)]
mod tests;
