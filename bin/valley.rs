//! Runs the game valley on stdin and stdout.

use std::process::ExitCode;

use game_katas::console::Console;
use game_katas::{program, valley};

/// The seed (the start value for the random numbers) to use when there is no `--seed`. With `None`,
/// every game is different.
const DEFAULT_SEED: Option<i64> = None;

fn main() -> ExitCode {
    program::run("valley", valley::HELP, |args| {
        valley::run(
            Console::standard(),
            valley::Options::parse(args, DEFAULT_SEED)?,
        )
    })
}
