//! Compiles a bundle in the same way as a grader. This finds all code that works only with Cargo,
//! so this tool needs no list of such code.

use anyhow::Result;

use super::assemble::Assembly;
use crate::files;
use crate::process::{Launch, Runner};

/// `panic!("{x}")` and `[1, 2].into_iter()` compile in the 2015 edition, but have a different
/// meaning there. These flags make them errors.
const EDITION_LINTS: [&str; 2] = ["--deny=non_fmt_panics", "--deny=array_into_iter"];

/// Compiles the bundle with a Rust edition. Returns the first error, with its file and line in the
/// original sources.
pub fn first_error(
    bundle: &Assembly,
    edition: &str,
    rustc: &Launch,
    runner: &Runner,
) -> Result<Option<String>> {
    let located = |message: &str| {
        let (line, rest) = message.strip_prefix("bundle.rs:")?.split_once(':')?;
        let (_column, cause) = rest.split_once(": error")?;
        let place = bundle.origin(line.parse().ok()?)?;
        Some(format!("{place}: error{cause}"))
    };
    let errors = errors(&bundle.text(), edition, rustc, runner)?;
    Ok(errors.map(|errors| errors.lines().find_map(located).unwrap_or(errors)))
}

/// Returns the compiler's messages if the code does not compile.
pub fn errors(
    code: &str,
    edition: &str,
    rustc: &Launch,
    runner: &Runner,
) -> Result<Option<String>> {
    let folder = runner.folder()?;
    files::write(&folder.path().join("bundle.rs"), code)?;
    let rustc = rustc
        .clone()
        .args(["--emit=metadata", "--error-format=short"])
        .args(["--edition", edition, "bundle.rs"])
        .args(EDITION_LINTS);
    let run = runner.run_tool(&rustc, folder.path(), folder.path())?;
    Ok((!run.succeeded()).then(|| run.messages()))
}
