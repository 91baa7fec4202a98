//! What a generator returns.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// An input, and what the reference solution printed and saved for it.
#[derive(Debug, Default)]
pub struct Played {
    pub args: Vec<String>,
    pub input: String,
    pub output: Vec<u8>,
    /// The files in the working folder, before the game and after it.
    pub before: BTreeMap<PathBuf, Vec<u8>>,
    pub after: BTreeMap<PathBuf, Vec<u8>>,
}
