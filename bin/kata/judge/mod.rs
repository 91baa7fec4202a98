//! Runs a solution on cases, and gives a result for each. It prints nothing.

pub mod compare;
mod near;
mod prompts;
mod replay;
mod results;
mod strategy;
pub mod verdict;

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;

pub use self::results::{CaseResult, Judged, Slip, Verdict};
use self::strategy::Expected;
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
    /// Whether to skip the rest after repeated time-outs. A list that is run in full also keeps
    /// all of each failure's stderr.
    pub gives_up: bool,
}

impl Judge<'_> {
    /// The results are in the order of the cases. `tick` is called after each case.
    pub fn all<'c>(
        &self,
        cases: &'c [Case],
        pace: Pace,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<CaseResult<'c>>> {
        let mut results = self.run_each(&Vec::from_iter(cases), pace, tick)?;
        self.check_blame(&results)?;
        self.find_slips(&mut results, pace.jobs)?;
        Ok(results)
    }

    fn run_each<'c>(
        &self,
        cases: &[&'c Case],
        pace: Pace,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<CaseResult<'c>>> {
        let timeouts = AtomicUsize::new(0);
        in_parallel(cases, pace.jobs, |case| {
            let judged = if !pace.gives_up {
                self.with_output(case)?.0
            } else if timeouts.load(Ordering::Relaxed) < TIMEOUTS_ENOUGH {
                self.one(case)?
            } else {
                Judged::skipped()
            };
            if judged.never_ended() {
                timeouts.fetch_add(1, Ordering::Relaxed);
            }
            tick();
            Ok((*case, judged))
        })
    }

    /// Decides which of these failures are near. A few cases may not show whether a program words
    /// something in the same way everywhere. Then this also runs the other cases of the steps so far.
    pub fn find_slips(&self, results: &mut [CaseResult<'_>], jobs: usize) -> Result<()> {
        let needs_evidence = near::find_slips(self.kata, results)?;
        let last_step = results.iter().map(|(case, _)| case.step).max();
        let names: HashSet<&str> = results.iter().map(|(case, _)| &case.name[..]).collect();
        let is_left_out = |case: &&Case| {
            Some(case.step) <= last_step && !case.is_extra() && !names.contains(&case.name[..])
        };
        let others: Vec<&Case> = self.kata.cases.iter().filter(is_left_out).collect();
        if !needs_evidence || others.is_empty() {
            return Ok(());
        }
        let pace = Pace {
            jobs,
            gives_up: true,
        };
        let mut all = [results.to_vec(), self.run_each(&others, pace, || {})?].concat();
        near::find_slips(self.kata, &mut all)?;
        for ((_, judged), (_, decided)) in results.iter_mut().zip(all) {
            *judged = decided;
        }
        Ok(())
    }

    /// Fails if every run crashed, and any other program in that language would too.
    pub fn check_blame(&self, results: &[CaseResult<'_>]) -> Result<()> {
        let crashed = |(_, judged): &CaseResult<'_>| judged.verdict == Verdict::RuntimeError;
        if results.iter().all(crashed) {
            self.solution.check_toolchain(self.runner)?;
        }
        Ok(())
    }

    /// One case alone is never near: see [`Judge::find_slips`].
    pub fn one(&self, case: &Case) -> Result<Judged> {
        Ok(Judged {
            whole_stderr: Vec::new(),
            ..self.with_output(case)?.0
        })
    }

    /// Also gives all that the solution printed.
    pub fn with_output(&self, case: &Case) -> Result<(Judged, Vec<u8>)> {
        let (judged, output) = self.run(case, &mut |_| case.clone())?;
        if judged.passed() || self.exact || !self.kata.declared.own_strategy {
            return Ok((judged, output));
        }
        let refereed = strategy::judge(case, &output, &|game, answer| self.run(game, answer))?;
        Ok(refereed.unwrap_or((judged, output)))
    }

    /// Runs the solution on a case. From its output, `expected` makes the case to compare it with.
    fn run(&self, case: &Case, expected: Expected<'_>) -> Result<(Judged, Vec<u8>)> {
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
        let rules = Rules {
            exact: self.exact,
            output_starts: self.kata.declared.output_starts.as_deref(),
            prompts_between_lines: self.kata.declared.prompts_between_lines,
        };
        let judged = verdict::decide(&expected(&run.stdout), &run, folder.path(), rules, limits)?;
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
