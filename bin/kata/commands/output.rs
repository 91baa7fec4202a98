//! Talking to the user: results, notes, commands to type, a progress bar and the exit code.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use console::Term;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pulldown_cmark::{Event, Options, Parser};
use termimad::MadSkin;

use crate::files;
use crate::report::visible;

/// How a command that did its job ends. One that could not is an error, and exits with 2.
pub enum Exit {
    AllWell,
    SolutionFailed,
}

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

/// Shows Markdown: as it is in a pipe, but drawn and paged on a terminal.
pub fn markdown(text: &str) -> Result<()> {
    let Some((rows, columns)) = Term::stdout().size_checked() else {
        return print(text);
    };
    // Without colour, only the backticks tell what is to be printed from what is said of it.
    let drawn = if console::colors_enabled() {
        let width = Some(usize::from(columns).min(110));
        MadSkin::default().text(&unwrapped(text), width).to_string()
    } else {
        text.to_string()
    };
    if drawn.lines().count() < rows.into() || !io::stdin().is_terminal() {
        return print(&drawn);
    }
    let pager = minus::Pager::new();
    pager.set_prompt("space: more   b: back   /: search   q: quit")?;
    pager.push_str(drawn)?;
    Ok(minus::page_all(pager)?)
}

/// Each paragraph on one line, so that it can be wrapped again to the terminal's width.
fn unwrapped(markdown: &str) -> String {
    let (mut text, mut rest_starts) = (String::new(), 0);
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        if event == Event::SoftBreak {
            text += markdown[rest_starts..range.start].trim_start();
            text += " ";
            rest_starts = range.end;
        }
    }
    text + markdown[rest_starts..].trim_start()
}

/// Writes a file, and says where any other content that it had is now.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some(kept) = files::replace(path, bytes)? {
        note(&format!(
            "{} held something else, which is kept as {}",
            path.display(),
            kept.display()
        ));
    }
    Ok(())
}

/// This tool with some arguments, as the user would type it.
pub fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    // Cargo sets this for a program that it runs.
    let through_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let kata = if through_cargo { "cargo kata" } else { "kata" };
    format!("{kata} {}", quoted(words))
}

/// Words for a shell.
pub fn quoted<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = |word: &str| visible(&*shlex::try_quote(word).unwrap_or(word.into()));
    words
        .into_iter()
        .map(|word| quote(word.as_ref()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(steps: usize) -> ProgressBar {
    ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear)
}

/// The same for work whose length is not known.
pub fn counter(things: &str) -> ProgressBar {
    let look = ProgressStyle::with_template(&format!("{{pos}} {things}"));
    progress(0).with_style(look.expect("the template is sound"))
}
