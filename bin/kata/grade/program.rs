//! Chooses the program to mark among one student's files, and builds it.

use std::path::Path;

use anyhow::Result;

use super::exam::Exam;
use crate::process::Runner;
use crate::solution::{Builder, Solution};

pub struct Chosen {
    pub solution: Solution,
    /// Short reasons why a person should look at this choice, or at this build.
    pub checks: Vec<String>,
}

/// `work` is a folder with a copy of the student's files.
pub fn choose(exam: &Exam<'_>, work: &Path, runner: &Runner) -> Result<Chosen> {
    // A student's build could leave anything behind, so it never goes into the cache.
    let builder = Builder {
        runner,
        cache: None,
        limits: exam.limits,
    };
    Ok(Chosen {
        solution: Solution::from_paths(&[work.into()], exam.kata, &builder)?,
        checks: Vec::new(),
    })
}
