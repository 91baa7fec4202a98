//! Everything that `kata` shows to the user: results, notes, commands to type, a progress bar and
//! the exit code.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use console::Term;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pulldown_cmark::{Event, Options, Parser};
use termimad::MadSkin;

use crate::files;
use crate::report::escape_invisible;

/// The result of a command that finished its work. A command that could not finish returns an error
/// instead, and `kata` then exits with code 2.
pub enum CommandOutcome {
    Success,
    SolutionFailed,
}

/// Prints the text to stdout. Unlike `print!`, this does not panic when stdout is closed or full.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .context("cannot write the output")
}

/// Whether the error only means that another program has stopped reading our output. For example,
/// `head` stops after ten lines.
pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints `note: ` and the line. The note goes to stderr, so it is not written into the file when
/// the user types `kata ... > file`.
pub fn print_note(line: &str) {
    let _ = writeln!(io::stderr(), "note: {}", escape_invisible(line));
}

/// Shows Markdown text. If stdout is not a terminal, the text is printed unchanged. On a terminal,
/// it is formatted, and a long text is shown page by page.
pub fn show_markdown(text: &str) -> Result<()> {
    let Some((rows, columns)) = Term::stdout().size_checked() else {
        return print(text);
    };
    // In the text of a task, backticks surround the words that a program must print. Formatting
    // replaces the backticks with a colour. So if colours are off, we do not format, and the
    // backticks stay.
    let formatted = if console::colors_enabled() {
        let width = Some(usize::from(columns).min(110));
        MadSkin::default()
            .text(&join_paragraph_lines(text), width)
            .to_string()
    } else {
        text.to_string()
    };
    if formatted.lines().count() < rows.into() || !io::stdin().is_terminal() {
        return print(&formatted);
    }
    let pager = minus::Pager::new();
    pager.set_prompt("space: more   b: back   /: search   q: quit")?;
    pager.push_str(formatted)?;
    Ok(minus::page_all(pager)?)
}

/// Joins the lines of each paragraph, so that the text can be wrapped again to the terminal's
/// width.
fn join_paragraph_lines(markdown: &str) -> String {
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

/// Writes a file. If the file already has different content, the old content is saved under another
/// name, and a note tells the user that name.
pub fn save_file(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some(kept) = files::write_with_backup(path, bytes)? {
        print_note(&format!(
            "{} already existed; its old content is kept as {}",
            path.display(),
            kept.display()
        ));
    }
    Ok(())
}

/// Returns the `kata` command with these arguments, as the user would type it.
pub fn kata_command_line<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    // If the user typed `cargo kata`, the command that we suggest must also start with
    // `cargo kata`. Cargo sets the variable `CARGO_PKG_NAME` when it starts a program.
    let through_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let kata = if through_cargo { "cargo kata" } else { "kata" };
    format!("{kata} {}", shell_command_line(words))
}

/// Joins words into a command line, with quotes where a shell needs them.
pub fn shell_command_line<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = |word: &str| escape_invisible(&*shlex::try_quote(word).unwrap_or(word.into()));
    words
        .into_iter()
        .map(|word| quote(word.as_ref()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Returns a progress bar. It is shown only on a terminal, and disappears when it is dropped.
pub fn progress_bar(steps: usize) -> ProgressBar {
    ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear)
}

/// Like [`progress_bar`], but shows only a count, because the total is not known.
pub fn progress_counter(things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{pos}} {things}"));
    progress_bar(0).with_style(style.expect("the template is sound"))
}
