//! The argument and the result of each language's `join` function. A `join` function puts all the
//! files of a program into one file.

use std::path::Path;

use crate::process::Runner;
use crate::solution::project::Project;

pub struct JoinRequest<'a> {
    pub project: &'a Project,
    /// The new value for the program's constant `DEFAULT_SEED`, the seed of its random numbers.
    pub seed: Option<i64>,
    /// The path where the joined file will be saved, if we know that path.
    pub output_path: Option<&'a Path>,
    /// The path of the language's compiler or interpreter. `None` if it is not installed.
    pub compiler_path: Option<&'a Path>,
    pub runner: &'a Runner,
    /// Returns whether the given code compiles without any other source file.
    pub compiles_alone: &'a dyn Fn(&str) -> bool,
}

pub struct JoinedFile {
    pub text: String,
    /// Whether we found the program's constant `DEFAULT_SEED` and gave it the new random seed.
    pub has_new_seed: bool,
    /// Warnings for the student.
    pub notes: Vec<String>,
}

/// Returns the text of a source file. Every line of the result ends with `\n`, even the last line.
pub fn source_text(project: &Project, path: &Path) -> String {
    format!("{}\n", project.text(path).replace("\r\n", "\n").trim_end())
}
