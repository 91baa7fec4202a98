//! Lets Cargo build a library inside our sandbox, on Linux 5.13 to 5.18.
//!
//! The sandbox limits which files a student's code can use. It is built on a Linux feature called
//! Landlock. In those Linux versions, Landlock does not allow moving a file to another folder, but
//! `rustc` moves a file for each library that it builds. So we replace the system's `rename`
//! function in Cargo and `rustc` with our own function, which copies the file instead. Our function
//! also runs inside the sandbox, so Cargo gets no new rights.

use std::path::Path;

use anyhow::{ensure, Result};

use crate::files;
use crate::process::{Jail, Launch, Runner};

const RENAME_WORKAROUND_CODE: &str = include_str!("rename_by_copying.rs.txt");

/// Returns the `cargo` command, changed so that it can move files inside the sandbox. An old Linux
/// forbids that, so we build a small library in `folder`, whose `rename` function copies the file
/// instead. The variable `LD_PRELOAD` makes Cargo use our function instead of the system's
/// function. On a newer Linux, or without a sandbox, the command stays the same.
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
    files::write(&source, RENAME_WORKAROUND_CODE)?;
    let compile = Launch::new(rustc).args(["--edition=2021", "--crate-type=cdylib", "-o"]);
    let run = runner.run_tool(&compile.args([&library, &source]), folder, folder)?;
    ensure!(
        run.succeeded(),
        "Cargo cannot be confined on this version of Linux: {}",
        run.stderr_and_stdout()
    );
    Ok(cargo.env("LD_PRELOAD", library))
}
