//! The arguments that several commands share.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};

use super::output;
use crate::bundle;
use crate::files::{self, listing};
use crate::grade::Exam;
use crate::katas::{self, Kata};
use crate::process::Limits;
use crate::solution::{Builder, Solution};

/// `kata new` writes this file, which holds the kata's name.
pub const MARKER: &str = ".kata";

/// A kata and a solution, as the command line names them.
#[derive(clap::Args)]
pub struct Named {
    /// A kata's name, or a folder of cases. In a folder from `kata new`, leave it out
    #[arg(value_name = "KATA")]
    first: Option<String>,
    /// Source files (.rs .py .java .c .cpp .js), a folder, a zip or an executable
    #[arg(value_name = "SOLUTION", conflicts_with = "command")]
    paths: Vec<PathBuf>,
    /// Or the command that runs it
    #[arg(last = true)]
    command: Vec<String>,
}

pub enum Source {
    Reference,
    Paths(Vec<PathBuf>),
    Command(Vec<String>),
}

impl Named {
    /// `exact` is for a folder of cases: see [`Kata::in_folder`].
    pub fn resolve(&self, exact: bool) -> Result<(Kata, Source)> {
        let first = self.first.as_deref().unwrap_or(".");
        let mut paths = self.paths.clone();
        let names_a_solution = !paths.is_empty() || !self.command.is_empty();
        // In a learner's folder the first word may be a file of the solution, and not a kata.
        let names_cases = self.first.is_some() && names_a_solution && Path::new(first).is_dir();
        let is_a_kata = katas::is_built_in(first) || names_cases || !Path::new(first).exists();
        let kata = match learner_folder(first.as_ref()).filter(|_| !is_a_kata) {
            Some((_, name)) => {
                paths.splice(0..0, self.first.iter().map(PathBuf::from));
                Kata::built_in(&name)?
            }
            None if self.first.is_none() => bail!(
                "name a kata ({}), or go to a folder that `kata new` made",
                katas::names().join(", ")
            ),
            None => kata_named(first, exact)?,
        };

        let own_folder = learner_folder(".".as_ref()).filter(|(_, name)| *name == kata.name);
        let source = match own_folder {
            _ if !self.command.is_empty() => Source::Command(self.command.clone()),
            _ if !paths.is_empty() => Source::Paths(paths),
            Some((folder, _)) => Source::Paths(vec![folder]),
            None if kata.has_generator() => Source::Reference,
            None => bail!(
                "name a solution for the cases in {first}; the katas are {}",
                katas::names().join(", ")
            ),
        };
        Ok((kata, source))
    }

    /// A command for the same kata and solution.
    pub fn repeat(&self, command: &str, flags: Vec<String>) -> String {
        let paths = self.paths.iter().map(|path| path.display().to_string());
        let dashes = (!self.command.is_empty()).then(|| "--".to_string());
        let start = [command.to_string()].into_iter().chain(self.first.clone());
        output::command(
            start
                .chain(flags)
                .chain(paths)
                .chain(dashes)
                .chain(self.command.clone()),
        )
    }
}

/// A built-in kata, or else a folder of cases.
pub fn kata_named(name: &str, exact: bool) -> Result<Kata> {
    if katas::is_built_in(name) || !Path::new(name).is_dir() {
        return Kata::built_in(name);
    }
    Kata::in_folder(name.as_ref(), exact)
}

/// The folder from `kata new` that a path is in, and its kata's name.
pub fn learner_folder(path: &Path) -> Option<(PathBuf, String)> {
    let name_in = |folder: &Path| fs::read_to_string(folder.join(MARKER)).ok();
    let path = listing::normal(path).ok()?;
    path.ancestors()
        .find_map(|folder| Some((folder.into(), name_in(folder)?.trim().to_string())))
}

impl Source {
    pub fn build(&self, kata: &Kata, builder: &Builder<'_>) -> Result<Solution> {
        match self {
            Source::Paths(paths) => Solution::from_paths(paths, &kata.name, builder),
            Source::Command(words) => {
                let ours = ["--only", "--all", "--json", "--runs", "--step", "--games"];
                if let Some(flag) = words.iter().find(|word| ours.contains(&word.as_str())) {
                    output::note(&format!(
                        "{flag} is after --, so it goes to the solution, not to kata"
                    ));
                }
                let (program, args) = words.split_first().context("name a command after --")?;
                Solution::from_command(program, args)
            }
            Source::Reference => {
                let file = builder.runner.folder()?.keep().join("bundle.rs");
                files::write(&file, bundle::reference(kata, None, builder.runner)?.text)?;
                let mut solution = Solution::from_paths(&[file], &kata.name, builder)?;
                solution.name =
                    "the reference solution, since you named none of your own".to_string();
                Ok(solution)
            }
        }
    }

    pub fn must_be_own(&self) -> Result<()> {
        let is_own = !matches!(self, Source::Reference);
        ensure!(
            is_own,
            "name a solution: a file, a folder, a zip, or -- and a command"
        );
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct LimitFlags {
    /// Time for each case, on the clock [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for each case, children included [default: 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let time = self.time_limit.unwrap_or(Limits::USUAL.time);
        let memory_mib = self.memory_limit.unwrap_or(Limits::USUAL.memory_mib);
        Limits {
            time,
            memory_mib,
            ..Limits::USUAL
        }
    }

    /// The flags that would set these limits again.
    pub fn words(&self) -> Vec<String> {
        let seconds = self.time_limit.map(|time| time.as_secs_f64());
        [
            flag("--time-limit", seconds),
            flag("--memory-limit", self.memory_limit),
        ]
        .concat()
    }
}

/// How a class is marked.
#[derive(clap::Args)]
pub struct MarkFlags {
    /// A weight for each step, such as 1,1,2 [default: all the same]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    weights: Vec<f64>,
    /// What a near case earns [default: 75]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    near: Option<u8>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl MarkFlags {
    pub fn exam<'a>(&self, kata: &'a Kata, seed: i64) -> Result<Exam<'a>> {
        let near_credit = f64::from(self.near.unwrap_or(75)) / 100.0;
        Exam::new(kata, seed, &self.weights, near_credit, self.limits.limits())
    }

    pub fn words(&self) -> Vec<String> {
        let weights: Vec<String> = self.weights.iter().map(f64::to_string).collect();
        let weights = (!weights.is_empty()).then(|| weights.join(","));
        [
            flag("--weights", weights),
            flag("--near", self.near),
            self.limits.words(),
        ]
        .concat()
    }
}

/// A seed from 0 up that nobody can foresee: `std` gives each hasher a random key.
pub fn new_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 1) as i64
}

/// The words of a flag, if it has a value.
pub fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| {
        vec![name.to_string(), value.to_string()]
    })
}

/// Reads the value of a flag such as `--jobs`.
pub fn count(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| *count > 0)
        .ok_or("give a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero() && time.as_secs() < 1 << 32)
        .ok_or("give a number of seconds above 0, such as 2.5")
}

/// How a command that did its job ended.
#[derive(PartialEq)]
pub enum Ending {
    AllWell,
    SolutionFailed,
}
