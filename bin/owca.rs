//! Runs the game owca on stdin and stdout. Saved games go under the current folder.

use std::path::Path;
use std::process::ExitCode;

use game_katas::console::Console;
use game_katas::{owca, program};

/// The seed (the start value for the random numbers) to use when there is no `--seed`. With `None`,
/// every game is different.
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
