//! A bot that plays a game through the game's console. Each time the game reads a line, the bot
//! answers the last question. The lines that the bot typed are then a valid input for the whole
//! game.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};

use anyhow::Result;
use game_katas::args::Args;
use game_katas::console::Console;
use game_katas::program::Error;

use super::played::PlayedGame;

/// The input ends after this many bytes. Otherwise the bot could play for ever, if someone changes
/// the game's questions and the bot no longer finds the exit.
const MAX_BYTES_TYPED: usize = 100_000;

/// Lets the bot play `game`. The game's arguments are the name of the save (if there is one), then
/// `--seed` and the seed.
pub fn play(
    save: Option<&str>,
    seed: i64,
    answer: impl FnMut(&str) -> String,
    game: impl FnOnce(Console<'_>, Args) -> Result<(), Error>,
) -> Result<PlayedGame> {
    let mut args = Vec::from_iter(save.map(String::from));
    args.extend(["--seed".to_string(), seed.to_string()]);
    let output = RefCell::new(Vec::new());
    let mut bot = Bot {
        screen: &output,
        answer,
        typed: String::new(),
    };
    game(
        Console::new(BufReader::new(&mut bot), Screen(&output), io::sink()),
        Args::new(&args),
    )?;
    Ok(PlayedGame {
        args,
        input: bot.typed,
        output: output.take(),
        ..PlayedGame::default()
    })
}

/// The game writes to this buffer and the bot reads from it, so they share it in a `RefCell`.
struct Screen<'a>(&'a RefCell<Vec<u8>>);

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Bot<'a, F> {
    screen: &'a RefCell<Vec<u8>>,
    answer: F,
    typed: String,
}

impl<F: FnMut(&str) -> String> Read for Bot<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.typed.len() > MAX_BYTES_TYPED {
            return Ok(0);
        }
        let screen = self.screen.borrow();
        let question = screen
            .trim_ascii_end()
            .rsplit(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default();
        let line = format!("{}\n", (self.answer)(&String::from_utf8_lossy(question)));
        self.typed += &line;
        line.as_bytes().read(buffer)
    }
}
