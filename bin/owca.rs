//! O.W.C.A., on stdin and stdout, with its saves under the working folder.

use std::path::Path;
use std::process::ExitCode;

use game_katas::console::Console;
use game_katas::{owca, program};

/// The seed when there is no `--seed`. With `None`, every game is different.
const DEFAULT_SEED: Option<i64> = None;

fn main() -> ExitCode {
    program::run("owca", owca::HELP, |args| {
        owca::run(
            Console::standard(),
            owca::Options::parse(args, DEFAULT_SEED)?,
            Path::new("."),
        )
    })
}
