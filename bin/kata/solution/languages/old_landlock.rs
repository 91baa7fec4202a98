//! Lets Cargo build a library inside our sandbox, on Linux 5.13 to 5.18.
//!
//! The sandbox uses a Linux feature called Landlock. In those versions, Landlock does not allow
//! moving a file to another folder, but `rustc` moves a file for each library that it builds. So we
//! load a little code of our own into Cargo and `rustc`, which copies the file instead. That code
//! also runs inside the sandbox, so Cargo gets no new rights.

use std::path::Path;

use anyhow::{ensure, Result};

use crate::files;
use crate::process::{Jail, Launch, Runner};

const WORKAROUND_SOURCE: &str = include_str!("rename_by_copying.rs.txt");

/// Returns the `cargo` command. If this version of Linux needs our replacement for `rename`, we
/// build the replacement in `folder`, and make the command load it.
pub fn add_rename_workaround(
    cargo: Launch,
    rustc: &Path,
    folder: &Path,
    runner: &Runner,
) -> Result<Launch> {
    if runner.jail.as_ref().is_none_or(Jail::allows_moving_files) {
        return Ok(cargo);
    }
    let (source, library) = (folder.join("rename.rs"), folder.join("rename.so"));
    files::write(&source, WORKAROUND_SOURCE)?;
    let compile = Launch::new(rustc).args(["--edition=2021", "--crate-type=cdylib", "-o"]);
    let run = runner.run_tool(&compile.args([&library, &source]), folder, folder)?;
    ensure!(
        run.succeeded(),
        "Cargo cannot be confined on this version of Linux: {}",
        run.messages()
    );
    Ok(cargo.env("LD_PRELOAD", library))
}
