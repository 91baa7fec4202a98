//! Joins a program's files into one file, because a grader takes only one.
//!
//! Each language has a `join` function here, which the table in `languages/mod.rs` refers to. These
//! functions read only as much of the code as they need, so unusual code may be joined wrongly.
//! That is why `kata bundle` builds and runs the result before it writes anything.

pub mod c;
mod c_names;
mod c_text;
mod declarations;
pub mod java;
pub mod javascript;
pub mod python;
mod python_text;
pub mod request;
mod rewrite;
pub mod rust;
pub mod seed;
