//! The Priest Life Cycle, on stdin and stdout.

use std::io;
use std::process::ExitCode;

use game_katas::{priest, program};

fn main() -> ExitCode {
    program::run("priest", priest::HELP, |args| {
        // Priest takes no arguments, so any is a mistake.
        args.finish()?;
        priest::run(io::stdin().lock(), io::stdout())
    })
}
