//! Holds a randomly generated input together with its right output.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// A generated input, and what this project's own solution printed and saved when it ran on that
/// input.
#[derive(Debug, Default)]
pub struct PlayedGame {
    pub args: Vec<String>,
    pub input: String,
    pub output: Vec<u8>,
    /// The path and the content of each file in the game's folder, before the game starts.
    pub files_before: BTreeMap<PathBuf, Vec<u8>>,
    /// The path and the content of each file in the game's folder, after the game has ended.
    pub files_after: BTreeMap<PathBuf, Vec<u8>>,
}
