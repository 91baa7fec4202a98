//! The code that the `main` of every game shares. It answers `--help` and `--version`. If the game
//! fails, it prints the error on stderr and chooses an exit code.
//!
//! This code prints with `writeln!`, because `println!` panics if the output has been closed.

pub use crate::error::Error;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::args::Args;
use crate::text::printable;

/// Runs one game as a program, and returns the exit code. `kata` is the function that plays the
/// game, and it gets the command-line arguments. `help` is the text that `--help` prints.
pub fn run(name: &str, help: &str, kata: impl FnOnce(Args) -> Result<(), Error>) -> ExitCode {
    // Use `args_os`, because `env::args` would panic on an argument that is not UTF-8.
    let words = env::args_os().skip(1);
    let mut args = Args::new(words.map(|word| word.to_string_lossy().into_owned()));

    let result = if args.take_flag("--help") || args.take_flag("-h") {
        writeln!(io::stdout(), "{help}").map_err(Error::Output)
    } else if args.take_flag("--version") {
        let version = option_env!("CARGO_PKG_VERSION").unwrap_or("(single file)");
        writeln!(io::stdout(), "{name} {version}").map_err(Error::Output)
    } else {
        kata(args)
    };

    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report_error(name, &error);
            exit_code(&error)
        }
    }
}

fn report_error(name: &str, error: &Error) {
    match error {
        // A "broken pipe" means that the program that reads our output has stopped. For example, in
        // `valley | head`, `head` stops after ten lines. That is normal, so print no message.
        Error::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {}
        _ => {
            // If stderr fails too, there is no other way to report the error.
            let _ = writeln!(io::stderr(), "{name}: {}", printable(&error.to_string()));
        }
    }
}

fn exit_code(error: &Error) -> ExitCode {
    match error {
        Error::Input(_) | Error::Output(_) => ExitCode::from(1),
        Error::Usage(_) => ExitCode::from(2),
        // By convention, exit code 130 means that Ctrl-C ended the program.
        Error::Interrupted => ExitCode::from(130),
    }
}
