//! The result of a generator, which is a function that makes a random input.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// An input, and what this project's own solution printed and saved for it.
#[derive(Debug, Default)]
pub struct PlayedGame {
    pub args: Vec<String>,
    pub input: String,
    pub output: Vec<u8>,
    /// The files in the working folder, before the game and after it.
    pub before: BTreeMap<PathBuf, Vec<u8>>,
    pub after: BTreeMap<PathBuf, Vec<u8>>,
}
