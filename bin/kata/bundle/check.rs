//! Has the compiler read a bundle as a grader's would. That catches whatever works only under
//! Cargo, without this tool having to know each way in which it can happen.

use std::fs;
use std::io::ErrorKind;
use std::process::Command;

use anyhow::{bail, Context, Result};

use super::assemble::Bundle;
use crate::output;

/// With no edition given, these two compile but mean something else: `panic!("{x}")` and
/// `[1, 2].into_iter()`.
const CHANGED_MEANINGS: [&str; 2] = ["--deny=non_fmt_panics", "--deny=array_into_iter"];

pub fn compiles(bundle: &Bundle) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("bundle.rs"), bundle.text())?;
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--emit=metadata", "--error-format=short", "bundle.rs"])
        .args(CHANGED_MEANINGS);
    let run = match rustc.current_dir(folder.path()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            output::note("there is no rustc here, so the bundle was not test-compiled");
            return Ok(());
        }
        run => run.context("cannot run rustc")?,
    };
    if run.status.success() {
        return Ok(());
    }

    let messages = String::from_utf8_lossy(&run.stderr);
    let located = |message: &str| {
        let (line, rest) = message.strip_prefix("bundle.rs:")?.split_once(':')?;
        let (_column, cause) = rest.split_once(": error")?;
        Some(format!(
            "{}: error{cause}",
            bundle.origin(line.parse().ok()?)?
        ))
    };
    match messages.lines().find_map(located) {
        Some(error) => bail!("{error} (graders have only std, and may use the 2015 edition)"),
        None => bail!("rustc could not check the bundle: {}", messages.trim()),
    }
}
