//! Runs a solution on cases, and gives a result for each. It prints nothing.

pub mod compare;
mod near;
mod results;
pub mod verdict;

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;

pub use self::near::is_near;
pub use self::results::{Judged, Outcome, Verdict};
use self::verdict::Rules;
use crate::files;
use crate::katas::{Case, Kata};
use crate::process::{Job, Limits, Run, Runner};
use crate::solution::Solution;

/// After this many, the rest would most likely time out too.
pub const TIMEOUTS_ENOUGH: usize = 2;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub kata: &'a Kata,
    pub solution: &'a Solution,
    pub runner: &'a Runner,
    pub limits: Limits,
    pub exact: bool,
}

/// How a list of cases is worked through.
#[derive(Clone, Copy)]
pub struct Pace {
    /// How many at once. 0 is one for each core.
    pub jobs: usize,
    /// Whether to skip the rest after repeated time-outs.
    pub gives_up: bool,
}

impl Judge<'_> {
    /// The outcomes are in the order of the cases. `tick` is called after each.
    pub fn all<'c>(
        &self,
        cases: &'c [Case],
        pace: Pace,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Outcome<'c>>> {
        let timeouts = AtomicUsize::new(0);
        let has_had_enough =
            || pace.gives_up && timeouts.load(Ordering::Relaxed) >= TIMEOUTS_ENOUGH;
        let outcomes = in_parallel(cases, pace.jobs, |case| {
            let judged = if has_had_enough() {
                Judged::skipped()
            } else {
                self.one(case)?
            };
            if judged.never_ended() {
                timeouts.fetch_add(1, Ordering::Relaxed);
            }
            tick();
            Ok((case, judged))
        })?;
        self.check_blame(&outcomes)?;
        Ok(outcomes)
    }

    /// Fails if every run crashed, and any other program in that language would too.
    pub fn check_blame(&self, outcomes: &[Outcome<'_>]) -> Result<()> {
        let crashed = |(_, judged): &Outcome<'_>| judged.verdict == Verdict::RuntimeError;
        if outcomes.iter().all(crashed) {
            self.solution.check_toolchain(self.runner)?;
        }
        Ok(())
    }

    pub fn one(&self, case: &Case) -> Result<Judged> {
        Ok(self.with_output(case)?.0)
    }

    /// Gives all that the solution printed too.
    pub fn with_output(&self, case: &Case) -> Result<(Judged, Vec<u8>)> {
        let Some(launch) = &self.solution.launch else {
            return Ok((Judged::not_compiled(), Vec::new()));
        };
        let launch = launch.clone().args(&case.args);
        let (input, answer_bytes) = (case.input.read()?, case.answer.read()?.len() as u64);
        // Twice the answer leaves room for CRLF, and for spaces at the ends of lines.
        let needed_mib = (2 * answer_bytes).div_ceil(1 << 20);
        let mut limits = self.limits;
        limits.output_mib = limits.output_mib.max(needed_mib);
        let attempt = |run: fn(&Runner, Job<'_>) -> Result<Run>| -> Result<_> {
            let folder = self.runner.folder()?;
            files::write_all(folder.path(), &case.before)?;
            let job = Job::new(&launch, folder.path(), &input, limits);
            Ok((run(self.runner, job)?, folder))
        };

        let (mut run, mut folder) = attempt(Runner::run)?;
        if run.was_kept_waiting {
            (run, folder) = attempt(Runner::run_alone)?;
        }
        let output_starts = self.kata.declared.output_starts.as_deref();
        let rules = Rules {
            exact: self.exact,
            output_starts,
        };
        let judged = verdict::decide(case, &run, folder.path(), rules, limits)?;
        Ok((judged, run.stdout))
    }
}

/// Starts the items in their order, `jobs` at a time, and gives the results in that order too.
pub fn in_parallel<'a, T: Sync, R: Send>(
    items: &'a [T],
    jobs: usize,
    work: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.min(items.len()))
        .build()?;
    let numbered = items
        .iter()
        .enumerate()
        .par_bridge()
        .map(|(at, item)| Ok((at, work(item)?)));
    let mut results: Vec<(usize, R)> = threads.install(|| numbered.collect::<Result<_>>())?;
    results.sort_by_key(|(at, _)| *at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
