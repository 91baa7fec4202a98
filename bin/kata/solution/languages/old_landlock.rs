//! Lets Cargo build a library while it is confined, on Linux 5.13 to 5.18.
//!
//! There, Landlock refuses to move a file to another folder, and `rustc` makes such a move for each
//! library. So we load a tiny library of our own into Cargo and `rustc`, which copies the file
//! instead. It runs inside the confinement, so it gives them no new rights.

use std::path::Path;

use anyhow::{ensure, Result};

use crate::files;
use crate::process::{Jail, Launch, Runner};

const SOURCE: &str = include_str!("rename_by_copying.rs.txt");

/// Returns the `cargo` command, with that library added if this kernel needs it. The library is
/// built in `folder`.
pub fn adapt(cargo: Launch, rustc: &Path, folder: &Path, runner: &Runner) -> Result<Launch> {
    if runner.jail.as_ref().is_none_or(Jail::allows_moving_files) {
        return Ok(cargo);
    }
    let (source, library) = (folder.join("rename.rs"), folder.join("rename.so"));
    files::write(&source, SOURCE)?;
    let compile = Launch::new(rustc).args(["--edition=2021", "--crate-type=cdylib", "-o"]);
    let run = runner.run_tool(&compile.args([&library, &source]), folder, folder)?;
    ensure!(
        run.succeeded(),
        "Cargo cannot be confined on this version of Linux: {}",
        run.messages()
    );
    Ok(cargo.env("LD_PRELOAD", library))
}
