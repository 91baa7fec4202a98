//! Runs the game priest on stdin and stdout.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use game_katas::{priest, program};

fn main() -> ExitCode {
    program::run("priest", priest::HELP, |args| {
        // This game takes no arguments, so `finish` reports any argument as an error.
        args.finish()?;
        let input = io::stdin().lock();
        if input.is_terminal() {
            // A person is typing, so ask for each value. The questions go to stderr, so that stdout
            // has only the output that the assignment describes.
            priest::run_with_questions(input, io::stdout(), io::stderr())
        } else {
            priest::run(input, io::stdout())
        }
    })
}
