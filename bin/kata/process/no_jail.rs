//! Stands in for `jail.rs` on systems other than Linux, which have no jail.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

/// With no variants, there is no value of this type.
#[derive(Clone)]
pub enum Jail {}

impl Jail {
    pub fn landlock(_secrets: &[PathBuf]) -> Option<Jail> {
        None
    }

    pub fn nobody() -> Option<Jail> {
        None
    }

    pub fn lock(&self, _: &mut Command, _: &Path, _: &Path, _: &[File]) -> Result<()> {
        match *self {}
    }
}
