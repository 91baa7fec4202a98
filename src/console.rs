//! The conversation between a game and its player: say lines, ask a question, read the answer.
//!
//! The console collects what a game says, and writes it only when the game asks a question. So
//! `say` cannot fail, and a question is always written before its answer is read.

use std::env;
use std::io::{self, BufRead, IsTerminal, Write};

use crate::error::{Error, Stop};
use crate::lines::{Line, Lines, LONGEST_LINE};
use crate::rng::system_random;
use crate::text::printable;

/// The byte that Ctrl-C types, when the terminal treats it as an ordinary key.
const CTRL_C: u8 = 3;

/// How a line looks on a terminal. The numbers are ANSI codes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Style {
    Plain = 0,
    Bold = 1,
    Red = 31,
    Green = 32,
}

/// What kind of answer is being typed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Typing {
    Open,
    /// A password, which `--echo` must not print.
    Secret,
    /// A password, typed while the terminal shows no keys. Ctrl-C then arrives as an ordinary byte.
    Hidden,
}

/// A game's input, output and warnings.
///
/// `Box<dyn Write>` is anything that can be written to: stdout in a real game, a `Vec` in a test.
/// The `'a` lets it be something borrowed, such as a `Vec` that the test reads afterwards.
pub struct Console<'a> {
    input: Lines<Box<dyn BufRead + 'a>>,
    output: Box<dyn Write + 'a>,
    warnings: Box<dyn Write + 'a>,
    /// What has been said since the last question.
    unsent: String,
    /// Whether both the input and the output are a terminal. Then `> ` shows where to type.
    on_terminal: bool,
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
            on_terminal: false,
            colour: false,
            keyboard: false,
            echo: false,
        }
    }

    /// A console on stdin, stdout and stderr.
    pub fn standard() -> Self {
        let keyboard = io::stdin().is_terminal();
        let on_terminal = keyboard && io::stdout().is_terminal();
        // Consoles that would print the codes as text, such as Windows' old one, set no TERM.
        let knows_colour = env::var("TERM").is_ok_and(|term| term != "dumb");
        let colour = on_terminal && knows_colour && env::var_os("NO_COLOR").is_none();
        Console {
            keyboard,
            on_terminal,
            colour,
            ..Console::new(io::stdin().lock(), io::stdout(), io::stderr())
        }
    }

    /// Says one line.
    pub(crate) fn say(&mut self, line: impl AsRef<str>) {
        self.say_in(Style::Plain, line);
    }

    /// Says one line of help for a new player, but only on a terminal. The output that a grader
    /// reads must be exactly what the statement gives.
    pub(crate) fn say_on_terminal(&mut self, line: &str) {
        if self.on_terminal {
            self.say(line);
        }
    }

    pub(crate) fn say_in(&mut self, style: Style, line: impl AsRef<str>) {
        let line = printable(line.as_ref());
        if self.colour {
            // `ESC [ code m` tells a terminal to change the style, and code 0 resets it.
            self.unsent += &format!("\x1b[{}m{line}\x1b[0m\n", style as u8);
        } else {
            self.unsent += &format!("{line}\n");
        }
    }

    /// Sends what has been said.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        let text = std::mem::take(&mut self.unsent);
        let written = self.output.write_all(text.as_bytes());
        written.map_err(Error::Output)?;
        self.output.flush().map_err(Error::Output)
    }

    /// Writes one line of warning at once. If that fails, there is no other way to tell the player,
    /// so the error is ignored.
    pub(crate) fn warn(&mut self, line: &str) {
        let _ = writeln!(self.warnings, "{}", printable(line));
    }

    /// Takes a seed from the system, and tells the player how to play the same game again.
    pub(crate) fn fresh_seed(&mut self) -> i64 {
        // 32 bits are plenty, and short enough to type.
        let seed = system_random() as u32;
        self.warn(&format!("To replay this game: --seed {seed}"));
        i64::from(seed)
    }

    /// Asks until the answer is a yes or a no.
    pub(crate) fn ask_yes_or_no(&mut self, question: &str) -> Result<bool, Stop> {
        loop {
            let answer = self.ask(question, Typing::Open)?;
            match yes_or_no(&answer) {
                Ok(is_yes) => return Ok(is_yes),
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
                    self.echo_answer(&answer, typing);
                    return Ok(answer);
                }
                Line::TooLong => {
                    let number = self.input.number;
                    self.warn(&format!(
                        "warning: skipped line {number}: over {LONGEST_LINE} bytes"
                    ));
                }
                Line::End => return Err(Stop::EndOfInput),
            }
        }
    }

    fn echo_answer(&mut self, answer: &str, typing: Typing) {
        if self.echo {
            match typing {
                Typing::Open => self.say(format!("> {answer}")),
                Typing::Secret | Typing::Hidden => self.say("> ***"),
            }
        }
    }

    fn read(&mut self, typing: Typing) -> Result<Line, Error> {
        if self.on_terminal {
            self.unsent += "> ";
        }
        self.flush()?;
        let hidden = typing == Typing::Hidden;
        let line_ends: &[u8] = if hidden { &[b'\n', CTRL_C] } else { b"\n" };
        let line = self.input.read(line_ends)?;
        // After a hidden password or Ctrl-D, the cursor is still on the line of the `> `. So end
        // that line.
        if self.on_terminal && (hidden || line == Line::End) {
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
