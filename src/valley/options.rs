//! Reads the command-line options of the game valley.

use super::computer::Computer;
use crate::args::Args;
use crate::error::Error;

/// What `valley --help` prints.
pub const HELP: &str = "\
Valley Game: roll as often as you dare, but a 1 loses the turn. First to 100.

Usage: valley [OPTIONS]

  --seed N             roll as Java's new Random(N) does
  --dice 3,5,1         roll these faces first
  --strategy NAME      how the computer plays: hold20 (the default) or optimal
  --players Alice,Bob  two people and no computer; the first named starts
  --hint               say what the optimal player would do
  --echo               print each answer that is read
  --help, --version";

/// The command-line options of valley.
#[derive(Debug)]
pub struct Options {
    pub(super) seed: Option<i64>,
    /// The first results of the die, from `--dice`.
    pub(super) dice: Vec<usize>,
    pub(super) computer: Computer,
    /// The names of two human players, from `--players`. With `None`, a human plays the computer.
    pub(super) players: Option<[String; 2]>,
    pub(super) hint: bool,
    pub(super) echo: bool,
}

impl Options {
    /// Reads the flags that [`HELP`] lists. `default_seed` is used if there is no `--seed`.
    pub fn parse(mut args: Args, default_seed: Option<i64>) -> Result<Options, Error> {
        let seed = args.take_seed()?;
        let dice = args.take_value("--dice", "faces from 1 to 6, such as 3,5,1", parse_faces)?;
        let computer = args.take_value("--strategy", "hold20 or optimal", parse_strategy)?;
        let options = Options {
            seed: seed.or(default_seed),
            dice: dice.unwrap_or_default(),
            computer: computer.unwrap_or(Computer::Hold20),
            players: args.take_value(
                "--players",
                "two different names, such as Alice,Bob",
                parse_names,
            )?,
            hint: args.take_flag("--hint"),
            echo: args.take_flag("--echo"),
        };
        args.finish()?;
        Ok(options)
    }
}

fn parse_faces(list: &str) -> Option<Vec<usize>> {
    let mut faces = Vec::new();
    for text in list.split(',') {
        match text.trim().parse() {
            Ok(face) if (1..=6).contains(&face) => faces.push(face),
            _ => return None,
        }
    }
    Some(faces)
}

fn parse_strategy(name: &str) -> Option<Computer> {
    match name.to_lowercase().as_str() {
        "hold20" => Some(Computer::Hold20),
        "optimal" => Some(Computer::Optimal),
        _ => None,
    }
}

fn parse_names(list: &str) -> Option<[String; 2]> {
    let names: Vec<&str> = list.split(',').map(str::trim).collect();
    match names[..] {
        ["", _] | [_, ""] => None,
        [first, second] if first != second => Some([first.to_string(), second.to_string()]),
        _ => None,
    }
}
