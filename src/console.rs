//! The conversation between a game and its player: say lines, ask a question, read the answer.
//!
//! What a game says is held back until it asks. So `say` cannot fail, and a question is always on
//! the screen, or in the pipe, before its answer is read.

use std::collections::hash_map::RandomState;
use std::env;
use std::hash::{BuildHasher, Hasher};
use std::io::{self, BufRead, IsTerminal, Write};

use crate::lines::{Line, Lines, LONGEST};
use crate::program::{printable, Error};

const CTRL_C: u8 = 3;

/// Why a question got no answer.
pub(crate) enum Stop {
    EndOfInput,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

/// How a line looks on a terminal. The numbers are ANSI codes.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    Plain = 0,
    Bold = 1,
    Red = 31,
    Green = 32,
}

/// What kind of answer is being typed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Typing {
    Open,
    /// A password, which `--echo` must not print.
    Secret,
    /// A password on a terminal that shows no typing, and passes Ctrl-C on as a byte.
    Hidden,
}

/// A game's input, output and warnings.
pub struct Console<'a> {
    input: Lines<Box<dyn BufRead + 'a>>,
    output: Box<dyn Write + 'a>,
    warnings: Box<dyn Write + 'a>,
    unsent: String,
    /// Whether `> ` shows where to type.
    marker: bool,
    colour: bool,
    /// Whether a person is typing the input.
    pub(crate) keyboard: bool,
    /// Whether each answer is printed too.
    pub(crate) echo: bool,
}

impl<'a> Console<'a> {
    /// A console on any streams, such as a test's.
    pub fn new(
        input: impl BufRead + 'a,
        output: impl Write + 'a,
        warnings: impl Write + 'a,
    ) -> Self {
        Console {
            input: Lines::new(Box::new(input)),
            output: Box::new(output),
            warnings: Box::new(warnings),
            unsent: String::new(),
            marker: false,
            colour: false,
            keyboard: false,
            echo: false,
        }
    }

    /// A console on stdin, stdout and stderr.
    pub fn standard() -> Self {
        let keyboard = io::stdin().is_terminal();
        let marker = keyboard && io::stdout().is_terminal();
        // Consoles that would print the codes as text, such as Windows' old one, set no TERM.
        let knows_colour = env::var("TERM").is_ok_and(|term| term != "dumb");
        let colour = marker && knows_colour && env::var_os("NO_COLOR").is_none();
        Console {
            keyboard,
            marker,
            colour,
            ..Console::new(io::stdin().lock(), io::stdout(), io::stderr())
        }
    }

    /// Says one line.
    pub(crate) fn say(&mut self, line: impl AsRef<str>) {
        self.say_in(Style::Plain, line);
    }

    pub(crate) fn say_in(&mut self, style: Style, line: impl AsRef<str>) {
        let line = printable(line.as_ref());
        if self.colour {
            self.unsent += &format!("\x1b[{}m{line}\x1b[0m\n", style as u8);
        } else {
            self.unsent += &format!("{line}\n");
        }
    }

    /// Sends what has been said.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        let text = std::mem::take(&mut self.unsent);
        self.output
            .write_all(text.as_bytes())
            .map_err(Error::Output)?;
        self.output.flush().map_err(Error::Output)
    }

    /// Writes one line of warning at once. If even that fails, there is nobody left to tell.
    pub(crate) fn warn(&mut self, line: &str) {
        let _ = writeln!(self.warnings, "{}", printable(line));
    }

    /// Takes a seed from the system, and tells the player how to play the same game again.
    pub(crate) fn fresh_seed(&mut self) -> i64 {
        // `std` has no random numbers, but it gives each hasher a random key.
        let seed = RandomState::new().build_hasher().finish() as u32;
        self.warn(&format!("To replay this game: --seed {seed}"));
        i64::from(seed)
    }

    /// Asks until `parse` accepts the answer. Its error is what the player is told in between.
    pub(crate) fn ask_until<T>(
        &mut self,
        question: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            match parse(&self.ask(question, Typing::Open)?) {
                Ok(value) => return Ok(value),
                Err(complaint) => self.say_in(Style::Red, complaint),
            }
        }
    }

    /// Asks for one line of any text.
    pub(crate) fn ask(&mut self, question: &str, typing: Typing) -> Result<String, Stop> {
        loop {
            self.say_in(Style::Bold, question);
            match self.read(typing)? {
                Line::Text(answer) => {
                    if self.echo {
                        let shown = if typing == Typing::Open {
                            &answer
                        } else {
                            "***"
                        };
                        self.say(format!("> {shown}"));
                    }
                    return Ok(answer);
                }
                Line::TooLong => {
                    let number = self.input.number;
                    self.warn(&format!(
                        "warning: skipped line {number}: over {LONGEST} bytes"
                    ));
                }
                Line::End => return Err(Stop::EndOfInput),
            }
        }
    }

    fn read(&mut self, typing: Typing) -> Result<Line, Error> {
        let hidden = typing == Typing::Hidden;
        if self.marker {
            self.unsent += "> ";
        }
        self.flush()?;
        let line = self
            .input
            .read(if hidden { &[b'\n', CTRL_C] } else { b"\n" })?;
        // The terminal has shown no Enter, so the cursor is still beside the marker.
        if self.marker && (hidden || matches!(line, Line::End)) {
            self.say("");
            self.flush()?;
        }
        match line {
            Line::Text(text) if hidden && text.ends_with(CTRL_C as char) => Err(Error::Interrupted),
            line => Ok(line),
        }
    }
}

/// Reads yes or no, in English, Malay or Indonesian.
pub(crate) fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" | "ya" => Ok(true),
        "n" | "no" | "t" | "tidak" => Ok(false),
        _ => Err("Please answer y or n.".to_string()),
    }
}
