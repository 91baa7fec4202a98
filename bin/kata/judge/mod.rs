//! Runs a solution on test cases, and returns a result for each case. This module prints nothing.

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

pub use self::results::{CaseResult, Judgement, Slip, Verdict};
use self::strategy::ExpectedCaseFn;
use self::verdict::ComparisonRules;
use crate::files;
use crate::katas::{Case, Kata};
use crate::process::{Job, Limits, Run, Runner};
use crate::solution::Solution;

/// After this many cases have timed out, the judge may skip the remaining cases, because they would
/// probably time out too.
pub const TIMEOUTS_BEFORE_SKIPPING: usize = 2;

/// Runs one solution on the test cases of a kata, and decides which cases pass.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub kata: &'a Kata,
    pub solution: &'a Solution,
    pub runner: &'a Runner,
    pub limits: Limits,
    /// Whether the output must equal the answer byte for byte.
    pub is_exact: bool,
}

/// How to run a list of cases.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// How many cases run at the same time. 0 means one case for each CPU core.
    pub jobs: usize,
    /// Whether to skip the remaining cases after several cases have timed out. If this is false,
    /// every case runs, and the result of each failed case also keeps the program's whole stderr.
    pub skips_after_timeouts: bool,
}

impl Judge<'_> {
    /// Judges all the cases. The results are in the order of the cases. `on_case_done` receives
    /// each result at once, so that the caller can show the progress.
    pub fn judge_cases<'c>(
        &self,
        cases: &'c [Case],
        schedule: Schedule,
        on_case_done: impl Fn(&CaseResult<'c>) + Sync,
    ) -> Result<Vec<CaseResult<'c>>> {
        let mut results = self.run_cases(&Vec::from_iter(cases), schedule, on_case_done)?;
        self.check_toolchain_if_all_crashed(&results)?;
        self.find_slips(&mut results, schedule.jobs)?;
        Ok(results)
    }

    fn run_cases<'c>(
        &self,
        cases: &[&'c Case],
        schedule: Schedule,
        on_case_done: impl Fn(&CaseResult<'c>) + Sync,
    ) -> Result<Vec<CaseResult<'c>>> {
        let timeouts = AtomicUsize::new(0);
        map_in_parallel(cases, schedule.jobs, |case| {
            let judged = if !schedule.skips_after_timeouts {
                self.judge_case_with_output(case)?.0
            } else if timeouts.load(Ordering::Relaxed) < TIMEOUTS_BEFORE_SKIPPING {
                self.judge_case(case)?
            } else {
                Judgement::skipped()
            };
            if judged.hit_time_or_output_limit() {
                timeouts.fetch_add(1, Ordering::Relaxed);
            }
            let result = (*case, judged);
            on_case_done(&result);
            Ok(result)
        })
    }

    /// Sets `is_near` and `slips` in each result. A failed case is *near* if only its wording or
    /// its exit code is wrong. A *slip* is one difference in wording, such as `Bye.` for
    /// `Goodbye.`.
    ///
    /// A slip must be the same in every case, and `results` may have too few cases to show that. So
    /// if some wording differs, this function also runs the cases that are not in `results`. It
    /// does not run cases for steps (parts of the task) after the last step in `results`.
    pub fn find_slips(&self, results: &mut [CaseResult<'_>], jobs: usize) -> Result<()> {
        let needs_more_cases = near::find_slips(self.kata, results)?;
        let last_step = results.iter().map(|(case, _)| case.step).max();
        let names: HashSet<&str> = results.iter().map(|(case, _)| &case.name[..]).collect();
        let is_left_out = |case: &&Case| {
            Some(case.step) <= last_step && !case.is_extra() && !names.contains(&case.name[..])
        };
        let others: Vec<&Case> = self.kata.cases.iter().filter(is_left_out).collect();
        if !needs_more_cases || others.is_empty() {
            return Ok(());
        }
        let schedule = Schedule {
            jobs,
            skips_after_timeouts: true,
        };
        let mut all = [results.to_vec(), self.run_cases(&others, schedule, |_| {})?].concat();
        near::find_slips(self.kata, &mut all)?;
        for ((_, judged), (_, decided)) in results.iter_mut().zip(all) {
            *judged = decided;
        }
        Ok(())
    }

    /// If every run crashed, the cause may be a broken toolchain (the compiler or interpreter), and
    /// not the solution. This function then tests the toolchain, and returns an error if the
    /// toolchain is broken.
    pub fn check_toolchain_if_all_crashed(&self, results: &[CaseResult<'_>]) -> Result<()> {
        let crashed = |(_, judged): &CaseResult<'_>| judged.verdict == Verdict::RuntimeError;
        if results.iter().all(crashed) {
            self.solution.check_toolchain(self.runner)?;
        }
        Ok(())
    }

    /// Judges one case. One case cannot show whether only the wording of the output is wrong, so
    /// the result's `is_near` is always false. [`Judge::find_slips`] sets that field later.
    pub fn judge_case(&self, case: &Case) -> Result<Judgement> {
        Ok(Judgement {
            whole_stderr: Vec::new(),
            ..self.judge_case_with_output(case)?.0
        })
    }

    /// Judges one case, and also returns everything that the solution printed.
    pub fn judge_case_with_output(&self, case: &Case) -> Result<(Judgement, Vec<u8>)> {
        let (judged, output) = self.run_and_judge(case, &mut |_| case.clone())?;
        if judged.passed() || self.is_exact || !self.kata.settings.own_strategy {
            return Ok((judged, output));
        }
        let refereed = strategy::judge_with_referee(case, &output, &|game, answer| {
            self.run_and_judge(game, answer)
        })?;
        Ok(refereed.unwrap_or((judged, output)))
    }

    /// Runs the solution on `case`, and returns the judgement and the output. The right answer may
    /// depend on what the program chose to do. So the function `expected` receives the output, and
    /// returns the case that contains the right answer.
    fn run_and_judge(
        &self,
        case: &Case,
        expected: ExpectedCaseFn<'_>,
    ) -> Result<(Judgement, Vec<u8>)> {
        let Some(launch) = &self.solution.launch else {
            return Ok((Judgement::not_compiled(), Vec::new()));
        };
        let launch = launch.clone().args(&case.args);
        let (input, answer_bytes) = (case.input.read()?, case.answer.read()?.len() as u64);
        // The output limit must be large enough for a right output. A right output can be longer
        // than the answer, because it may have Windows line ends (CRLF) or spaces at the ends of
        // lines. So we allow at least twice the answer's size.
        let needed_mib = (2 * answer_bytes).div_ceil(1 << 20);
        let mut limits = self.limits;
        limits.output_mib = limits.output_mib.max(needed_mib);
        let attempt = |run: fn(&Runner, Job<'_>) -> Result<Run>| -> Result<_> {
            let folder = self.runner.create_temp_folder()?;
            files::write_all(folder.path(), &case.files_before)?;
            let job = Job::new(&launch, folder.path(), &input, limits);
            Ok((run(self.runner, job)?, folder))
        };

        let (mut run, mut folder) = attempt(Runner::run)?;
        if run.was_kept_waiting {
            (run, folder) = attempt(Runner::run_alone)?;
        }
        let rules = ComparisonRules {
            is_exact: self.is_exact,
            output_start_text: self.kata.settings.output_starts.as_deref(),
            allows_prompts_between_lines: self.kata.settings.prompts_between_lines,
        };
        let judged =
            verdict::judge_run(&expected(&run.stdout), &run, folder.path(), rules, limits)?;
        Ok((judged, run.stdout))
    }
}

/// Calls `work` on each item, with `jobs` threads. The items are started in order, and the results
/// are in the same order.
pub fn map_in_parallel<'a, T: Sync, R: Send>(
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
