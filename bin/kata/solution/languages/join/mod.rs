//! Joins a program's files into one file, the *bundle*, because an online judge accepts only one
//! file.
//!
//! Each language has a `join` function here, and the table in `languages/mod.rs` refers to it.
//! These functions do not understand the whole language, so they may join unusual code wrongly.
//! That is why `kata bundle` builds and runs the result before it saves the file.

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
