//! The source files of a solution, and the other information that is needed to build them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files::{self, listing};
use crate::process::{Launch, Run, Runner};

/// The student's files that are used in a build. We build from a copy of these files, so the user's
/// folder does not change.
#[derive(Default)]
pub struct Project {
    /// The folder that the other paths are relative to.
    pub base: PathBuf,
    pub main: PathBuf,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The files that the user gave, including the files in the folders that the user gave.
    pub named: Vec<PathBuf>,
    /// The files whose encoding or extension had to be changed.
    pub converted: Vec<PathBuf>,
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

    /// The absolute paths of the original files.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> + '_ {
        self.files.keys().map(|file| self.base.join(file))
    }

    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        self.files
            .iter()
            .try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
    }
}

/// The information that is needed to build a project, and then to start the program.
#[derive(Clone, Copy)]
pub struct BuildContext<'a> {
    pub project: &'a Project,
    /// The compiler or the interpreter.
    pub tool: &'a Path,
    /// The folder with the copy of the project, and with the files that the build makes.
    pub folder: &'a Path,
    /// The folder where a build may keep files for later builds. `None` if there is no cache.
    pub cache_folder: Option<&'a Path>,
    pub runner: &'a Runner,
}

#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Profile {
    /// Optimised for speed, as on an online judge.
    Release,
    /// Not optimised, and with the information that a debugger needs.
    Debug,
}

/// The result of a build.
#[derive(Default, Serialize, Deserialize)]
pub struct BuildResult {
    pub succeeded: bool,
    /// A short description of the build, such as `cc -O2`.
    pub how: String,
    /// The compiler's errors or warnings.
    pub messages: String,
    /// The files outside the project that the build read or looked for, such as system headers.
    pub outside_inputs: Vec<PathBuf>,
    /// Whether the build may also depend on things that are not listed. For example, a build script
    /// can read any file.
    pub has_unknown_inputs: bool,
}

impl BuildResult {
    pub fn from_run(compiler: &Run, how: &str) -> BuildResult {
        let mut messages = compiler.messages();
        if compiler.is_over_a_limit() {
            messages +=
                "\nThe compiler was stopped: it used too much time or memory, or printed too much.";
        }
        BuildResult {
            succeeded: compiler.succeeded(),
            how: how.to_string(),
            messages,
            ..BuildResult::default()
        }
    }
}

impl BuildContext<'_> {
    pub fn copy_folder(&self) -> PathBuf {
        self.folder.join("copy")
    }

    pub fn executable(&self) -> PathBuf {
        self.folder
            .join("solution")
            .with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Runs a compiler in the folder with our copy of the project. The compiler's messages then
    /// show the relative paths that the user knows.
    pub fn run(&self, compiler: &Launch) -> Result<Run> {
        let compiler = with_standard_locale(compiler.clone());
        self.runner
            .run_tool(&compiler, self.folder, &self.copy_folder())
    }

    pub fn compile(&self, compiler: &Launch, how: &str) -> Result<BuildResult> {
        Ok(BuildResult::from_run(&self.run(compiler)?, how))
    }

    /// Records in `built` which files outside the project the compiler read. `make_rules` is the
    /// compiler's list of those files, in the format of a Makefile.
    pub fn add_inputs(&self, built: &mut BuildResult, make_rules: &str) {
        let (copy, listed) = (self.copy_folder(), input_files_in_rules(make_rules));
        built.has_unknown_inputs |= listed.is_empty();
        let real_copy = copy.canonicalize().unwrap_or_default();
        for path in listed.iter().map(|path| copy.join(path)) {
            match path.canonicalize() {
                Ok(real) if real.starts_with(&real_copy) => {}
                Ok(_) => built.outside_inputs.push(path),
                Err(_) => built.has_unknown_inputs = true,
            }
        }
    }
}

/// Returns the files after the colon in Makefile rules. For example, `main.o: main.c rules.h` gives
/// `main.c` and `rules.h`.
fn input_files_in_rules(make_rules: &str) -> BTreeSet<String> {
    // A space inside a path has a backslash before it. We replace such a space with `\0`, which no
    // path contains, so that we can split at the other spaces.
    let rules = make_rules.replace("\\ ", "\0");
    let lines = rules.lines().filter(|line| !line.starts_with('#'));
    let lists = lines.map(|line| line.split_once(": ").map_or(line, |(_, list)| list));
    lists
        .flat_map(str::split_whitespace)
        .filter(|word| *word != "\\" && !word.ends_with(':'))
        .map(|word| word.replace('\0', " "))
        .collect()
}

/// Tries each list of source files until one builds. If none builds, returns the errors of the
/// first list. But if those errors say that a source file is missing, returns the errors of a later
/// list.
pub fn compile_first_working_list(
    lists: &[Vec<&PathBuf>],
    signs_of_a_missing_source: &[&str],
    compile: impl Fn(&[PathBuf]) -> Result<BuildResult>,
) -> Result<BuildResult> {
    let mut best = BuildResult::default();
    for (number, list) in lists.iter().enumerate() {
        if lists[..number].contains(list) {
            continue;
        }
        // With `./` before it, a file named `-o.c` or `@x.java` does not look like an option.
        let paths = list.iter().map(|path| Path::new(".").join(path));
        let built = compile(&Vec::from_iter(paths))?;
        if built.succeeded {
            return Ok(built);
        }
        let mut signs = signs_of_a_missing_source.iter();
        if number == 0 || signs.any(|sign| best.messages.contains(sign)) {
            best = built;
        }
    }
    Ok(best)
}

/// Gives the command fixed language settings (a fixed *locale*), because the user's settings must
/// not change the result. For example, with German settings a program may expect `1,5` and reject
/// `1.5`.
pub fn with_standard_locale(launch: Launch) -> Launch {
    let locale = if cfg!(target_os = "macos") {
        "en_US.UTF-8"
    } else {
        "C.UTF-8"
    };
    launch.env("LC_ALL", locale).env("LANGUAGE", "")
}

/// Creates a folder called `name` in the runner's temporary folder. If that name is taken, it uses
/// `name-2` and so on. The name is not random, so that the scripts that `kata judge --keep` saves
/// can still find the program after a new build.
pub fn new_folder(runner: &Runner, name: &str) -> Result<PathBuf> {
    let (mut folder, mut number) = (runner.workspace.join(name), 1);
    while let Err(error) = fs::create_dir(&folder) {
        if error.kind() != ErrorKind::AlreadyExists {
            let workspace = runner.workspace.display();
            return Err(error).context(format!(
                "cannot write in {workspace}; free some disk space, or set TMPDIR to another folder"
            ));
        }
        number += 1;
        folder.set_file_name(format!("{name}-{number}"));
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_of_a_make_rule_are_read() {
        let rules = "a.o: a.c /my\\ lib/b.h \\\n C:\\c.h\n\na.c:\n# env-dep:HOME=/root\n";
        let files = Vec::from_iter(input_files_in_rules(rules));
        assert_eq!(files, ["/my lib/b.h", "C:\\c.h", "a.c"]);
    }
}
