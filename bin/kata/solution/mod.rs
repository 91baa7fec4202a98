//! Finds a student's program among their files and builds it.
//!
//! The work has four stages, and each stage has a module. `find` lists the files. `candidates`
//! chooses the *main file*, in which the program starts. `gather` reads the files that the main
//! file needs. `builder` builds those files, with the functions in `languages`.

mod builder;
mod cache;
pub mod candidates;
pub mod code;
mod command;
pub mod find;
mod gather;
pub mod languages;
mod messages;
pub mod project;
pub mod signature;
pub mod untouched;

use std::path::PathBuf;

use anyhow::Result;

pub use self::builder::{find_compiler_or_interpreter, Builder, Solution};
pub use self::cache::Cache;
use self::candidates::Candidates;
use self::languages::Language;
use self::project::Project;
use crate::katas::Kata;
use crate::process::Runner;

/// Finds the program as [`Solution::from_paths`] does, but does not build it.
pub fn find_project(
    paths: &[PathBuf],
    kata: &Kata,
    runner: &Runner,
) -> Result<(&'static Language, Project)> {
    let candidates = Candidates::find(paths, kata, runner)?;
    let chosen = candidates.most_likely_main()?;
    Ok((chosen.language, chosen.project(runner)?))
}
