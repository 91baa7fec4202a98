//! `kata bundle`: a kata's main, and the modules that it uses, as one file.
//!
//! The sources are copied as text, so comments and formatting stay. A parser only says where the
//! few changes go. The library's modules sit at the top of the bundle as they do in `lib.rs`, so
//! `crate::` means what it meant and needs no rewriting.

mod assemble;
mod check;
mod marks;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::katas::{self, Kata};
use crate::output;

/// The constant in a kata's main that `--seed` sets.
const SEED_CONSTANT: &str = "DEFAULT_SEED";
/// The source limit of Kattis, and of its package format.
const SIZE_LIMIT: usize = 128 * 1024;

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: Kata,
    /// Make N the default seed, because graders pass no arguments
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Write to FILE instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(
    Args {
        kata,
        seed,
        output: file,
    }: Args,
) -> Result<()> {
    let text = bundle(kata, seed)?;
    match file {
        Some(path) => {
            fs::write(&path, &text).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => output::print(&text)?,
    }
    match (takes_seed(kata), seed) {
        (true, None) => output::note("a grader passes no --seed; give one here to build it in"),
        (false, Some(_)) => output::note(&format!(
            "{} has no {SEED_CONSTANT}, so --seed changes nothing",
            kata.name
        )),
        _ => {}
    }
    if text.len() > SIZE_LIMIT {
        output::note(&format!(
            "{} bytes is over Kattis's limit; check your grader's",
            text.len()
        ));
    }
    Ok(())
}

pub fn bundle(kata: Kata, seed: Option<i64>) -> Result<String> {
    let bundle = assemble::assemble(&katas::source, kata.name, seed)?;
    check::compiles(&bundle)?;
    Ok(bundle.text())
}

pub fn takes_seed(kata: Kata) -> bool {
    katas::source(&assemble::main_of(kata.name)).is_some_and(|main| main.contains(SEED_CONSTANT))
}
