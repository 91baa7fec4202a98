//! What every kata's `main` does: answer `--help` and `--version`, and turn an error into one line
//! on stderr and an exit code.

use std::env;
use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::args::Args;

/// Why a run did not finish.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The command line is wrong.
    Usage(String),
    /// The input, or a file, cannot be used.
    Input(String),
    /// The output cannot be written.
    Output(io::Error),
    /// The player pressed Ctrl-C.
    Interrupted,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Usage(cause) => write!(f, "{cause} (try --help)"),
            Error::Input(cause) => write!(f, "{cause}"),
            Error::Output(cause) => write!(f, "cannot write the output: {cause}"),
            Error::Interrupted => write!(f, "interrupted"),
        }
    }
}

impl std::error::Error for Error {}

/// Runs `kata` with this process's arguments.
pub fn run(name: &str, help: &str, kata: impl FnOnce(Args) -> Result<(), Error>) -> ExitCode {
    // `env::args` would panic on an argument that is not UTF-8.
    let mut args = Args::new(
        env::args_os()
            .skip(1)
            .map(|arg| arg.to_string_lossy().into_owned()),
    );
    let result = if args.switch("--help") || args.switch("-h") {
        writeln!(io::stdout(), "{help}").map_err(Error::Output)
    } else if args.switch("--version") {
        let version = option_env!("CARGO_PKG_VERSION").unwrap_or("(single file)");
        writeln!(io::stdout(), "{name} {version}").map_err(Error::Output)
    } else {
        kata(args)
    };

    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    let reader_left = matches!(&error, Error::Output(e) if e.kind() == io::ErrorKind::BrokenPipe);
    if !reader_left {
        // `eprintln!` would panic if stderr is closed too.
        let _ = writeln!(io::stderr(), "{name}: {}", printable(&error.to_string()));
    }
    ExitCode::from(match error {
        Error::Input(_) | Error::Output(_) => 1,
        Error::Usage(_) => 2,
        Error::Interrupted => 130,
    })
}

/// Replaces control characters, so that text from outside stays on one line and cannot drive the
/// terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// Quotes text for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("\"{}...\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}
