//! The Priest Life Cycle, on stdin and stdout.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use game_katas::{priest, program};

fn main() -> ExitCode {
    program::run("priest", priest::HELP, |args| {
        // Priest takes no arguments, so any is a mistake.
        args.finish()?;
        let input = io::stdin().lock();
        if input.is_terminal() {
            // The questions go to stderr, so that stdout has only the assignment's output.
            priest::run_with_questions(input, io::stdout(), io::stderr())
        } else {
            priest::run(input, io::stdout())
        }
    })
}
