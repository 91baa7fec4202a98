//! Joins a program's files into one file.
//!
//! Each language has a `join` function, which understands only a part of its language. So it may
//! join unusual code wrongly, and `kata bundle` builds and runs the result before it saves it.

mod c;
mod c_names;
mod declarations;
mod java;
mod javascript;
mod python;
mod python_text;
pub mod request;
mod rewrite;
pub mod rust;
pub mod seed;

use anyhow::{bail, Result};

use self::request::{JoinRequest, JoinedFile};
use crate::solution::languages::Language;

pub fn join_files(language: &Language, request: &JoinRequest<'_>) -> Result<JoinedFile> {
    match language.name {
        "Rust" => rust::cargo_project::join(request),
        "Python" => python::join(request),
        "Java" => java::join(request),
        "C" | "C++" => c::join(request),
        "JavaScript" => javascript::join(request),
        other => bail!("a program in {other} cannot be bundled"),
    }
}
