//! What every kata's `main` does: answer `--help` and `--version`, and turn an error into one line
//! on stderr and an exit code.
//!
//! This code prints with `writeln!`, because `println!` panics if the output has been closed.

pub use crate::error::Error;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::args::Args;
use crate::text::printable;

/// Calls the game's function, the parameter `kata`, with the command-line arguments. Returns the
/// exit code.
pub fn run(name: &str, help: &str, kata: impl FnOnce(Args) -> Result<(), Error>) -> ExitCode {
    // `env::args` would panic on an argument that is not UTF-8.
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
        // The program that reads our output has stopped, as in `valley | head`. That needs no
        // message.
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
        // A shell gives this exit code for any program that Ctrl-C ended.
        Error::Interrupted => ExitCode::from(130),
    }
}
