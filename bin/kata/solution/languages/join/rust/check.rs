//! Has the compiler read a bundle as a grader's would. That catches whatever works only under
//! Cargo, without this tool having to know each way in which it can happen.

use anyhow::Result;

use super::assemble::Assembly;
use crate::files;
use crate::process::{Launch, Runner};

/// With no edition given, these two compile but mean something else: `panic!("{x}")` and
/// `[1, 2].into_iter()`.
const CHANGED_MEANINGS: [&str; 2] = ["--deny=non_fmt_panics", "--deny=array_into_iter"];

/// The first error under an edition, with its place in the sources.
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

/// What the compiler says, if it refuses the code.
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
        .args(CHANGED_MEANINGS);
    let run = runner.run_tool(&rustc, folder.path(), folder.path())?;
    Ok((!run.succeeded()).then(|| run.messages()))
}
