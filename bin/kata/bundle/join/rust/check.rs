//! Compiles the joined file with `rustc` and without Cargo, as an online judge does. Code that
//! works only with Cargo then causes a compile error. So we do not need to search for such code
//! ourselves.

use anyhow::Result;

use super::joined_code::JoinedCode;
use crate::files;
use crate::process::{Launch, Runner};

/// Some code for the 2021 edition of Rust also compiles in the 2015 edition, but has a different
/// meaning there. For example, in the 2015 edition `panic!("{x}")` does not print the value of `x`.
/// These flags make `rustc` reject such code.
const EDITION_LINT_FLAGS: [&str; 2] = ["--deny=non_fmt_panics", "--deny=array_into_iter"];

/// Compiles the joined code with the given Rust edition, such as `2015`. Returns the first error,
/// or `None` if the code compiles. The error names the file and the line that the wrong code was
/// copied from.
pub fn first_compile_error(
    bundle: &JoinedCode,
    edition: &str,
    rustc: &Launch,
    runner: &Runner,
) -> Result<Option<String>> {
    let located = |message: &str| {
        let (line, rest) = message.strip_prefix("bundle.rs:")?.split_once(':')?;
        let (_column, cause) = rest.split_once(": error")?;
        let place = bundle.original_file_and_line(line.parse().ok()?)?;
        Some(format!("{place}: error{cause}"))
    };
    let errors = compile_errors(&bundle.text(), edition, rustc, runner)?;
    Ok(errors.map(|errors| errors.lines().find_map(located).unwrap_or(errors)))
}

/// Returns the compiler's messages if the code does not compile.
pub fn compile_errors(
    code: &str,
    edition: &str,
    rustc: &Launch,
    runner: &Runner,
) -> Result<Option<String>> {
    let folder = runner.create_temp_folder()?;
    files::write(&folder.path().join("bundle.rs"), code)?;
    let rustc = rustc
        .clone()
        .args(["--emit=metadata", "--error-format=short"])
        .args(["--edition", edition, "bundle.rs"])
        .args(EDITION_LINT_FLAGS);
    let run = runner.run_tool(&rustc, folder.path(), folder.path())?;
    Ok((!run.succeeded()).then(|| run.stderr_and_stdout()))
}
