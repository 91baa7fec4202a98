//! Printing: text that came from outside, commands for the user to type, and a progress bar.

use std::env;
use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};

/// Unlike `print!`, this does not panic when stdout is closed or full.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .context("cannot write the output")
}

/// Whether an error is only that stdout's reader, such as `head`, has seen enough.
pub fn reader_left(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A remark on stderr, where it stays out of a redirected result.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "note: {}", visible(line));
}

/// Spells out what cannot be seen, or could drive the terminal: `\t`, `\u{1b}`, `\xFF`.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' | '"' | '\'' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// This tool with some arguments, as the user would type it.
pub fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    // Cargo sets this for a program that it runs.
    let through_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let mut line = String::from(if through_cargo { "cargo kata" } else { "kata" });
    for word in words {
        let word = word.as_ref();
        line += &format!(
            " {}",
            visible(&*shlex::try_quote(word).unwrap_or(word.into()))
        );
    }
    line
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(steps: usize) -> ProgressBar {
    ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear)
}
