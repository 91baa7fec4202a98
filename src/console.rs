//! The conversation between a game and its player: say lines, ask a question, read the answer.
//!
//! The console collects the lines that a game prints with `say`. It writes them all when the game
//! asks a question or calls `flush`. So `say` cannot fail, and a question is always written before
//! its answer is read.

use std::env;
use std::io::{self, BufRead, IsTerminal, Write};

use crate::error::{Error, Stop};
use crate::lines::{Line, Lines, MAX_LINE_BYTES};
use crate::rng::system_random;
use crate::text::printable;

/// The byte that the program reads for Ctrl-C, when the terminal treats Ctrl-C as an ordinary key.
const CTRL_C: u8 = 3;

/// How a line looks on a terminal. Each number is the terminal's code (ANSI code) for that style.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Style {
    Plain = 0,
    Bold = 1,
    Red = 31,
    Green = 32,
}

/// Whether the answer that the player types may be shown on the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum InputMode {
    /// An ordinary answer, which anybody may see.
    Open,
    /// A password, which `--echo` must not print.
    Secret,
    /// A password that the terminal does not show while it is typed. While the terminal hides the
    /// typing, Ctrl-C does not stop the program. The console reads Ctrl-C as the byte [`CTRL_C`].
    Hidden,
}

/// A game's input, output and warnings.
///
/// `Box<dyn Write>` can contain any output stream: stdout in a real game, or a `Vec` in a test. The
/// lifetime `'a` lets the console borrow a stream. So a test can still read its `Vec` after the
/// game.
pub struct Console<'a> {
    input: Lines<Box<dyn BufRead + 'a>>,
    output: Box<dyn Write + 'a>,
    warnings: Box<dyn Write + 'a>,
    /// The lines from `say` that are not written to the output yet.
    unsent_text: String,
    /// Whether both the input and the output are a terminal. If so, the console prints `> ` before
    /// it reads an answer.
    is_on_terminal: bool,
    uses_colour: bool,
    /// Whether a person is typing the input.
    pub(crate) has_keyboard: bool,
    /// Whether the console prints each answer that it reads. The flag `--echo` sets this.
    pub(crate) echo: bool,
}

impl<'a> Console<'a> {
    /// Makes a console that uses the given streams. A test can pass streams that are in memory.
    pub fn new(
        input: impl BufRead + 'a,
        output: impl Write + 'a,
        warnings: impl Write + 'a,
    ) -> Self {
        Console {
            input: Lines::new(Box::new(input)),
            output: Box::new(output),
            warnings: Box::new(warnings),
            unsent_text: String::new(),
            is_on_terminal: false,
            uses_colour: false,
            has_keyboard: false,
            echo: false,
        }
    }

    /// Makes a console that uses stdin, stdout and stderr.
    pub fn standard() -> Self {
        let has_keyboard = io::stdin().is_terminal();
        let is_on_terminal = has_keyboard && io::stdout().is_terminal();
        // Some terminals, such as the old Windows console, cannot show colours. They do not set the
        // environment variable TERM, or they set it to "dumb".
        let knows_colour = env::var("TERM").is_ok_and(|term| term != "dumb");
        let uses_colour = is_on_terminal && knows_colour && env::var_os("NO_COLOR").is_none();
        Console {
            has_keyboard,
            is_on_terminal,
            uses_colour,
            ..Console::new(io::stdin().lock(), io::stdout(), io::stderr())
        }
    }

    /// Adds one line to the output.
    pub(crate) fn say(&mut self, line: impl AsRef<str>) {
        self.say_styled(Style::Plain, line);
    }

    /// Prints one line of help for a new player, but only on a terminal. Other output may go to an
    /// automatic judge, which would treat the extra line as a mistake.
    pub(crate) fn say_on_terminal(&mut self, line: &str) {
        if self.is_on_terminal {
            self.say(line);
        }
    }

    /// Adds one line to the output. The line has the given style if colours are on.
    pub(crate) fn say_styled(&mut self, style: Style, line: impl AsRef<str>) {
        let line = printable(line.as_ref());
        if self.uses_colour {
            // `\x1b[31m`, for example, tells a terminal to use style 31 (red). `\x1b[0m` returns to
            // the normal style.
            self.unsent_text += &format!("\x1b[{}m{line}\x1b[0m\n", style as u8);
        } else {
            self.unsent_text += &format!("{line}\n");
        }
    }

    /// Writes the lines that `say` has collected to the output stream.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        let text = std::mem::take(&mut self.unsent_text);
        let written = self.output.write_all(text.as_bytes());
        written.map_err(Error::Output)?;
        self.output.flush().map_err(Error::Output)
    }

    /// Writes one line of warning at once. If that fails, there is no other way to tell the player,
    /// so the error is ignored.
    pub(crate) fn warn(&mut self, line: &str) {
        let _ = writeln!(self.warnings, "{}", printable(line));
    }

    /// Chooses a random seed. Prints the seed, so that the player can play the same game again.
    pub(crate) fn choose_seed(&mut self) -> i64 {
        // Keep only 32 bits. That gives enough different games, and the seed is short enough to
        // type.
        let seed = system_random() as u32;
        self.warn(&format!("To replay this game: --seed {seed}"));
        i64::from(seed)
    }

    /// Asks until the answer is a yes or a no.
    pub(crate) fn ask_yes_or_no(&mut self, question: &str) -> Result<bool, Stop> {
        loop {
            let answer = self.ask(question, InputMode::Open)?;
            match parse_yes_or_no(&answer) {
                Ok(is_yes) => return Ok(is_yes),
                Err(complaint) => self.say_styled(Style::Red, complaint),
            }
        }
    }

    /// Asks for one line of any text.
    pub(crate) fn ask(&mut self, question: &str, mode: InputMode) -> Result<String, Stop> {
        loop {
            self.say_styled(Style::Bold, question);
            match self.read_answer(mode)? {
                Line::Text(answer) => {
                    self.echo_answer(&answer, mode);
                    return Ok(answer);
                }
                Line::TooLong => {
                    let number = self.input.line_number;
                    self.warn(&format!(
                        "warning: skipped line {number}: over {MAX_LINE_BYTES} bytes"
                    ));
                }
                Line::End => return Err(Stop::EndOfInput),
            }
        }
    }

    /// With `--echo`, prints the answer that was just read. A password is printed as `***`.
    fn echo_answer(&mut self, answer: &str, mode: InputMode) {
        if self.echo {
            match mode {
                InputMode::Open => self.say(format!("> {answer}")),
                InputMode::Secret | InputMode::Hidden => self.say("> ***"),
            }
        }
    }

    fn read_answer(&mut self, mode: InputMode) -> Result<Line, Error> {
        if self.is_on_terminal {
            self.unsent_text += "> ";
        }
        self.flush()?;
        let hidden = mode == InputMode::Hidden;
        let line_ends: &[u8] = if hidden { &[b'\n', CTRL_C] } else { b"\n" };
        let line = self.input.read(line_ends)?;
        // The terminal starts no new line after a hidden password, or after Ctrl-D (the key that
        // ends the input). Print a line break, so that the next text is not on the line of `> `.
        if self.is_on_terminal && (hidden || line == Line::End) {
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
pub(crate) fn parse_yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" | "ya" => Ok(true),
        "n" | "no" | "t" | "tidak" => Ok(false),
        _ => Err("Please answer y or n.".to_string()),
    }
}
