//! Compiles the joined file with `rustc` and without Cargo, as a grader does. Code that works only
//! with Cargo then causes a compile error. So we do not need to search for such code ourselves.

use std::path::Path;

use anyhow::Result;

use crate::bundle::join::joined_text::JoinedText;
use crate::files;
use crate::process::{Launch, Runner};

/// Some code for the 2021 edition of Rust also compiles in the 2015 edition, but has a different
/// meaning there. For example, in the 2015 edition `panic!("{x}")` does not print the value of `x`.
/// These flags make `rustc` reject such code.
const EDITION_LINT_FLAGS: [&str; 2] = ["--deny=non_fmt_panics", "--deny=array_into_iter"];

/// Returns the compiler's messages if the code does not compile in this edition, such as `2015`.
pub fn compile_errors(
    code: &str,
    edition: &str,
    rustc: &Path,
    runner: &Runner,
) -> Result<Option<String>> {
    let folder = runner.create_temp_folder()?;
    files::write(&folder.path().join("bundle.rs"), code)?;
    let rustc = Launch::new(rustc)
        .args(["--emit=metadata", "--error-format=short"])
        .args(["--edition", edition, "bundle.rs"])
        .args(EDITION_LINT_FLAGS);
    let run = runner.run_tool(&rustc, folder.path(), folder.path())?;
    Ok((!run.succeeded()).then(|| run.stderr_and_stdout()))
}

/// Like [`compile_errors`], but returns only the first error, with its place in the source files.
pub fn first_compile_error(
    joined: &JoinedText,
    edition: &str,
    rustc: &Path,
    runner: &Runner,
) -> Result<Option<String>> {
    let errors = compile_errors(&joined.text, edition, rustc, runner)?;
    Ok(errors.map(|errors| joined.locate_error(&errors, &["rs"])))
}
