//! Random valid inputs, for `export` and `stress`. Each kata has a file here with a `generate`,
//! which makes an input and plays it on the reference solution, in this process.

mod bot;
mod choices;
#[cfg(test)]
mod tests;

mod owca;
mod priest;
mod valley;

use std::path::Path;

use anyhow::{Context, Result};

pub use self::choices::Choices;
use crate::cases::{files_in, Case, Content, Files};
use crate::katas::Kata;

/// Takes the choices, the game's seed, and a working folder.
type Generator = fn(&mut Choices, i64, &Path) -> Result<Played>;

/// The build script lists each file here that is named after a kata.
const GENERATORS: &[(&str, Generator)] = include!(concat!(env!("OUT_DIR"), "/generators.rs"));

pub struct Played {
    args: Vec<String>,
    input: String,
    output: Vec<u8>,
}

pub fn generate(kata: Kata, choices: &mut Choices, game_seed: i64) -> Result<Case> {
    let found = GENERATORS.iter().find(|(name, _)| *name == kata.name);
    let (_, generator) = found.with_context(|| {
        format!(
            "{0} has no generator; add bin/kata/generators/{0}.rs",
            kata.name
        )
    })?;
    let folder = tempfile::tempdir()?;
    let Played {
        args,
        input,
        output,
    } = generator(choices, game_seed, folder.path())?;

    let mut after = Files::new();
    for (path, content) in files_in(folder.path())? {
        after.insert(path, Content::new(content.read()?));
    }
    let (input, answer) = (Content::new(input), Content::new(output));
    Ok(Case {
        name: String::new(),
        args,
        input,
        answer,
        before: Files::new(),
        after,
    })
}
