//! Compiles the joined file with only `rustc`, as an online judge does. If some code works only
//! with Cargo, the compiler reports it, so we need not search for such code ourselves.

use anyhow::Result;

use super::assemble::Assembly;
use crate::files;
use crate::process::{Launch, Runner};

/// Some code compiles in Rust's 2015 edition, but has a different meaning there. For example,
/// `panic!("{x}")` does not print the value of `x`. These flags make such code an error.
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
