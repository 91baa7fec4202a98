//! Random valid inputs, for `stress`, `grade` and `export`. Each kata has a file here with a
//! `generate`, which makes an input and plays it on the reference solution, in this process.

mod bot;
mod choices;
mod owca_save;
#[cfg(test)]
mod tests;

pub mod owca;
pub mod priest;
pub mod valley;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use self::choices::Choices;

/// Takes the choices, what the input may use, and the game's seed.
pub type Generator = fn(&mut Choices, &Scope, i64) -> anyhow::Result<Played>;

/// What an input may use, in the words of the steps' `adds`.
#[derive(Clone, Debug)]
pub struct Scope {
    pub allowed: Vec<String>,
    /// The allowed things that the input must exercise, using as little else as it can. With none,
    /// it roams over all that is allowed.
    pub focus: Vec<String>,
}

impl Scope {
    fn is_focus(&self, thing: &str) -> bool {
        self.focus.iter().any(|focus| focus == thing)
    }

    /// Whether an input may use `thing`. `leans_on` is what the focus cannot be shown without.
    fn may_use(&self, thing: &str, leans_on: &[&str]) -> bool {
        let is_wanted = self.focus.is_empty() || self.is_focus(thing) || leans_on.contains(&thing);
        is_wanted && self.allowed.iter().any(|allowed| allowed == thing)
    }
}

/// An input, and what the reference solution made of it.
#[derive(Debug, Default)]
pub struct Played {
    pub args: Vec<String>,
    pub input: String,
    pub output: Vec<u8>,
    /// The files in the working folder, before the game and after it.
    pub before: BTreeMap<PathBuf, Vec<u8>>,
    pub after: BTreeMap<PathBuf, Vec<u8>>,
}
