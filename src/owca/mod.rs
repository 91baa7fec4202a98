//! O.W.C.A.: agents collect, train and battle monsters, and an admin stocks their shop.
//!
//! It has four parts, and each knows only those above it:
//!
//! - `rules` is the game itself, with no printing and no files;
//! - `store` turns a folder of CSV files into a world, and back;
//! - `screens` holds the dialogues: ask, call a rule, print;
//! - `story` adds missions and a finale on top of them, for `--story`.

mod rules;
mod screens;
mod store;
mod story;

pub use self::rules::fighter::damage;
pub use self::rules::monster::stat_at_level;
pub use self::store::data::error::{LoadError, SaveError};
pub use self::store::data::stored::StoredWorld as World;
pub use self::store::opening::load::{load, Loaded};
pub use self::store::writing::save::save;

use std::path::Path;

use self::screens::game::Game;
use self::store::playing::current::CurrentSave;
use self::store::playing::place::Place;
use crate::args::Args;
use crate::console::Console;
use crate::error::Error;
use crate::rng::Lcg;

/// What `owca --help` prints.
pub const HELP: &str = "\
O.W.C.A.: collect, train and battle monsters. In the game, type help.

Usage: owca [SAVE] [OPTIONS]

  SAVE      a folder in data/, or a path. The default is data1, which is the
            built-in world until you save it
  --story   play the story: Agent P's missions, then Dr. Asep Spakbor
  --seed N  the same seed and answers give the same game
  --echo    print each answer that is read
  --help, --version";

/// How a run of owca is set up.
#[derive(Debug)]
pub struct Options {
    save: Option<String>,
    seed: Option<i64>,
    echo: bool,
    story: bool,
}

impl Options {
    /// Reads the arguments that [`HELP`] lists. `default_seed` is used if there is no `--seed`.
    pub fn parse(mut args: Args, default_seed: Option<i64>) -> Result<Options, Error> {
        let seed = args.seed()?.or(default_seed);
        let options = Options {
            seed,
            echo: args.switch("--echo"),
            story: args.switch("--story"),
            save: args.word(),
        };
        args.finish()?;
        Ok(options)
    }
}

/// Opens a save and plays until `exit` or the end of the input. Saves are looked for, and written,
/// under `working_folder`.
pub fn run(mut console: Console<'_>, options: Options, working_folder: &Path) -> Result<(), Error> {
    console.echo = options.echo;
    let place = Place::find(working_folder, options.save.as_deref()).map_err(Error::Input)?;
    let (save, world, warnings) = CurrentSave::open(place).map_err(Error::Input)?;
    for warning in warnings {
        console.warn(&format!("warning: {}/{warning}", save.place));
    }

    let mut rng = Lcg::new(options.seed.unwrap_or_else(|| console.fresh_seed()));
    // With small seeds, the first two random numbers are too similar, so skip them.
    rng.step();
    rng.step();

    let game = Game::new(console, world, rng, save);
    if options.story {
        story::play(game)
    } else {
        story::play_without_missions(game)
    }
}
