//! Valley's command line.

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
    pub(super) dice: Vec<usize>,
    pub(super) computer: Computer,
    pub(super) players: Option<[String; 2]>,
    pub(super) hint: bool,
    pub(super) echo: bool,
}

impl Options {
    /// Reads the flags that [`HELP`] lists. `default_seed` is used if there is no `--seed`.
    pub fn parse(mut args: Args, default_seed: Option<i64>) -> Result<Options, Error> {
        let seed = args.take_seed()?;
        let dice = args.value("--dice", "faces from 1 to 6, such as 3,5,1", faces)?;
        let computer = args.value("--strategy", "hold20 or optimal", strategy)?;
        let options = Options {
            seed: seed.or(default_seed),
            dice: dice.unwrap_or_default(),
            computer: computer.unwrap_or(Computer::Hold20),
            players: args.value("--players", "two different names, such as Alice,Bob", names)?,
            hint: args.take_flag("--hint"),
            echo: args.take_flag("--echo"),
        };
        args.finish()?;
        Ok(options)
    }
}

fn faces(list: &str) -> Option<Vec<usize>> {
    let mut faces = Vec::new();
    for text in list.split(',') {
        match text.trim().parse() {
            Ok(face) if (1..=6).contains(&face) => faces.push(face),
            _ => return None,
        }
    }
    Some(faces)
}

fn strategy(name: &str) -> Option<Computer> {
    match name.to_lowercase().as_str() {
        "hold20" => Some(Computer::Hold20),
        "optimal" => Some(Computer::Optimal),
        _ => None,
    }
}

fn names(list: &str) -> Option<[String; 2]> {
    let names: Vec<&str> = list.split(',').map(str::trim).collect();
    match names[..] {
        ["", _] | [_, ""] => None,
        [first, second] if first != second => Some([first.to_string(), second.to_string()]),
        _ => None,
    }
}
