//! What each language's `join` function takes, and what it returns.

use std::path::Path;

use crate::process::Runner;
use crate::solution::project::Project;

pub struct JoinRequest<'a> {
    pub project: &'a Project,
    /// The new value for the program's constant `DEFAULT_SEED`, the seed of its random numbers.
    pub seed: Option<i64>,
    /// The file that the result will be saved as, if that is known.
    pub output: Option<&'a Path>,
    /// The language's compiler or interpreter, if it is installed.
    pub tool: Option<&'a Path>,
    pub runner: &'a Runner,
    /// Tells whether some code compiles as a program of its own.
    pub compiles: &'a dyn Fn(&str) -> bool,
}

pub struct JoinedFile {
    pub text: String,
    /// Whether a `DEFAULT_SEED` was found and changed.
    pub has_new_seed: bool,
    /// Warnings for the student.
    pub notes: Vec<String>,
}

/// Returns a source file's text, in which every line ends with `\n`, including the last line.
pub fn source_text(project: &Project, path: &Path) -> String {
    format!("{}\n", project.text(path).replace("\r\n", "\n").trim_end())
}
