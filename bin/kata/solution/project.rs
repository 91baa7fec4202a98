//! A solution's files once they are found, and the place where they are built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::files::{self, listing};
use crate::process::{Launch, Run, Runner};

/// Everything that a build can see. It is built from a copy of these bytes, so the user's folder
/// stays as it is, and equal projects give equal programs.
#[derive(Default)]
pub struct Project {
    /// The folder that the other paths are relative to.
    pub base: PathBuf,
    pub main: PathBuf,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Those that the user named, or that are in a folder that they named. The rest lie nearby.
    pub named: Vec<PathBuf>,
    /// Those whose encoding or extension had to be changed.
    pub mended: Vec<PathBuf>,
}

impl Project {
    pub fn text(&self, path: &Path) -> &str {
        let bytes = self.files.get(path);
        bytes
            .and_then(|bytes| std::str::from_utf8(bytes).ok())
            .unwrap_or_default()
    }

    pub fn with_extension<'a>(
        &'a self,
        extensions: &'a [&str],
    ) -> impl Iterator<Item = &'a PathBuf> {
        let paths = self.files.keys();
        paths.filter(|path| extensions.contains(&listing::extension(path).as_str()))
    }

    /// Where its files were found.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> + '_ {
        self.files.keys().map(|file| self.base.join(file))
    }

    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        self.files
            .iter()
            .try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
    }
}

/// What a language needs to build a project, and then to start it.
pub struct BuildContext<'a> {
    pub project: &'a Project,
    /// The compiler or the interpreter.
    pub tool: &'a Path,
    /// Holds the copy of the project, and whatever is made from it.
    pub folder: &'a Path,
    /// The cache's folder, if there is one, for what is worth keeping between builds.
    pub cache_folder: Option<&'a Path>,
    pub runner: &'a Runner,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Built {
    pub succeeded: bool,
    /// Such as `cc -O2`.
    pub how: String,
    /// The compiler's errors or warnings.
    pub messages: String,
}

impl Built {
    pub fn by(compiler: &Run, how: &str) -> Built {
        let mut messages = compiler.messages();
        if compiler.is_over_a_limit() {
            messages += "\nThe compiler was stopped at a limit.";
        }
        Built {
            succeeded: compiler.succeeded(),
            how: how.to_string(),
            messages,
        }
    }
}

impl BuildContext<'_> {
    pub fn copy(&self) -> PathBuf {
        self.folder.join("copy")
    }

    pub fn executable(&self) -> PathBuf {
        self.folder
            .join("solution")
            .with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Runs a compiler in the copy, so that its messages have the paths that the user knows.
    pub fn compile(&self, launch: &Launch, how: &str) -> Result<Built> {
        let run = self.runner.run_tool(launch, self.folder, &self.copy())?;
        Ok(Built::by(&run, how))
    }

    /// Tries each list of sources until one builds. If none does, the first has the say, unless
    /// all that it lacked was a source.
    pub fn compile_any(
        &self,
        launch: &Launch,
        how: &str,
        lists: &[Vec<&PathBuf>],
        lacks: &[&str],
    ) -> Result<Built> {
        let mut best = Built::default();
        for (number, list) in lists.iter().enumerate() {
            if lists[..number].contains(list) {
                continue;
            }
            // With `./`, a file named `-o.c` or `@x.java` is not taken for an option.
            let paths = list.iter().map(|path| Path::new(".").join(path));
            let built = self.compile(&launch.clone().args(paths), how)?;
            if built.succeeded {
                return Ok(built);
            }
            if number == 0 || lacks.iter().any(|words| best.messages.contains(words)) {
                best = built;
            }
        }
        Ok(best)
    }
}
