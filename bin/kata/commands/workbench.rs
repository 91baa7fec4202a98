//! Turns a command line into the objects that build and judge one solution.

use anyhow::Result;
use tempfile::TempDir;

use super::kata_and_solution::{KataAndSolution, SolutionSource};
use crate::judge::Judge;
use crate::katas::Kata;
use crate::process::{self, Limits, Runner};
use crate::solution::project::Profile;
use crate::solution::{Builder, Cache, Solution};

/// A kata, the user's solution of it, and a temporary folder in which to work on them.
pub struct Workbench {
    pub kata: Kata,
    pub source: SolutionSource,
    pub runner: Runner,
    pub limits: Limits,
    is_exact: bool,
    /// The runner's folder stays on the disk until this field is dropped.
    _workspace: TempDir,
}

impl Workbench {
    pub fn new(names: &KataAndSolution, limits: Limits, is_exact: bool) -> Result<Workbench> {
        let (kata, source) = names.find_kata_and_source(is_exact)?;
        let workspace = process::set_up_workspace()?;
        Ok(Workbench {
            kata,
            source,
            runner: Runner::new(workspace.path()),
            limits,
            is_exact,
            _workspace: workspace,
        })
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder {
            runner: &self.runner,
            cache: Cache::open(),
            limits: self.limits,
        }
    }

    pub fn build_solution(&self) -> Result<Solution> {
        self.source.build(&self.kata, &self.builder())
    }

    /// Only the user's own files get a debug build. A command and the reference do not.
    pub fn build_for_debugging(&self, builder: &Builder<'_>) -> Result<Solution> {
        match &self.source {
            SolutionSource::Paths(paths) => {
                Solution::from_paths(paths, &self.kata, builder, Profile::Debug)
            }
            other => other.build(&self.kata, builder),
        }
    }

    pub fn judge<'a>(&'a self, solution: &'a Solution) -> Judge<'a> {
        Judge {
            kata: &self.kata,
            solution,
            runner: &self.runner,
            limits: self.limits,
            is_exact: self.is_exact,
        }
    }
}
