//! Joins a program's files into one file, the *bundle*, because an online judge accepts only one
//! file.
//!
//! Each language has a `join` function here, and the list of languages in `languages/mod.rs` refers
//! to that function. A `join` function understands only a part of its language, so it may join
//! unusual code wrongly. To find such mistakes, `kata bundle` builds and runs the bundle before it
//! saves the bundle.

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
