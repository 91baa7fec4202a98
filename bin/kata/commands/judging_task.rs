//! The code that `kata judge` and `kata watch` share. A [`JudgingTask`] has one solution and the
//! cases that the command-line flags select. It runs the solution on those cases, and makes the
//! report.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::args::{self, flag_args, LimitFlags};
use super::kata_and_solution::{KataAndSolution, SolutionSource};
use super::output;
use super::workbench::Workbench;
use crate::duel::Strength;
use crate::judge::{CaseResult, Schedule};
use crate::katas::{self, Case, Kata};
use crate::report::{screen, JudgeReport};
use crate::solution::Solution;

#[derive(Clone, clap::Args)]
pub struct JudgingFlags {
    #[command(flatten)]
    pub kata_and_solution: KataAndSolution,
    /// Stop after this step
    #[arg(long, value_name = "N", value_parser = args::parse_positive_count)]
    step: Option<usize>,
    /// Also run the cases named extra-..., which the assignment does not ask for
    #[arg(long)]
    all: bool,
    /// Run only the case with this name. If there is none, run the cases whose names contain TEXT.
    /// You can repeat this flag
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    only: Vec<String>,
    /// Use the .in and .ans (or .out) files in DIR instead of the kata's cases
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Give `--seed N` to the cases that have no arguments
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Compare exactly, as Kattis does. Other line ends, extra spaces, prompts and your own valley
    /// strategy then fail
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// How many cases to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = args::parse_positive_count)]
    jobs: Option<usize>,
}

/// A short report has at most this many lines. So the report and two extra `note:` lines fit on a
/// screen of 60 lines.
const MAX_SHORT_REPORT_LINES: usize = 58;

pub struct JudgingResults<'a> {
    pub case_results: Vec<CaseResult<'a>>,
    /// How well the solution's computer player plays the dice game `valley`. This is `None` for
    /// other katas. It is also `None` if the solution has not passed all the required cases.
    pub strength: Option<Strength>,
}

/// One solution, and the cases on which the solution is judged.
pub struct JudgingTask {
    flags: JudgingFlags,
    pub bench: Workbench,
    pub cases: Vec<Case>,
    /// How many optional cases (named `extra-...`) are not run, because the user did not ask for
    /// them.
    skipped_extra_case_count: usize,
}

impl JudgingTask {
    pub fn new(flags: JudgingFlags) -> Result<JudgingTask> {
        let limits = flags.limits.limits();
        let mut bench = Workbench::new(&flags.kata_and_solution, limits, flags.exact)?;
        let Workbench { kata, source, .. } = &mut bench;
        if let Some(folder) = &flags.cases {
            kata.replace_cases_with(Kata::from_folder(folder, flags.exact)?);
        }
        kata.notes.iter().for_each(|note| output::print_note(note));
        let mut cases = flags.select_cases(kata)?;

        let picked = cases.len();
        if !flags.asks_for_extra_cases(kata) && !matches!(source, SolutionSource::Reference) {
            cases.retain(|case| !case.is_extra());
            ensure!(
                !cases.is_empty(),
                "only extra- cases match; add --all to run them"
            );
        }
        flags.add_seed_to_cases(&mut cases, kata);
        Ok(JudgingTask {
            skipped_extra_case_count: picked - cases.len(),
            flags,
            bench,
            cases,
        })
    }

    /// Runs the solution on the cases, and calls `tick` after each case. If `skips_after_timeouts`
    /// is true, the remaining cases are skipped after several cases reach the time limit. For the
    /// game `valley`, this function also measures how well the solution plays.
    pub fn judge_cases(
        &self,
        solution: &Solution,
        skips_after_timeouts: bool,
        tick: impl Fn() + Sync,
    ) -> Result<JudgingResults<'_>> {
        let judge = self.bench.judge(solution);
        let schedule = Schedule {
            jobs: self.flags.jobs.unwrap_or(0),
            skips_after_timeouts,
        };
        let case_results = judge.judge_cases(&self.cases, schedule, |_| tick())?;
        let strength = Strength::measure(&judge, &case_results)?;
        Ok(JudgingResults {
            case_results,
            strength,
        })
    }

    /// Returns a report that fits on the screen.
    pub fn short_report(
        &self,
        solution: &Solution,
        results: &JudgingResults<'_>,
    ) -> Result<Vec<String>> {
        screen::fit_to_screen(MAX_SHORT_REPORT_LINES, |max_lines| {
            self.make_report(solution, results, Some(max_lines))
        })
    }

    pub fn full_report(
        &self,
        solution: &Solution,
        results: &JudgingResults<'_>,
    ) -> Result<Vec<String>> {
        self.make_report(solution, results, None)
    }

    /// Makes a report of at most `max_lines` lines. If `max_lines` is `None`, makes the full
    /// report.
    fn make_report(
        &self,
        solution: &Solution,
        results: &JudgingResults<'_>,
        max_lines: Option<usize>,
    ) -> Result<Vec<String>> {
        let all_passed = results
            .case_results
            .iter()
            .all(|(_, judged)| judged.passed());
        let closing_lines = if all_passed {
            self.advice_after_passing()
        } else {
            Vec::new()
        };
        let command_to_show_step = |step: usize| {
            let can_show = !self.bench.kata.statement.is_empty() && self.flags.cases.is_none();
            can_show.then(|| {
                output::kata_command_line(["show", &self.bench.kata.name_as_typed, &step.to_string()])
            })
        };
        let command_to_repeat_case = |case: &Case| self.flags.command_to_repeat_case(case);
        let report = JudgeReport {
            kata: &self.bench.kata,
            solution,
            results: &results.case_results,
            strength: results.strength.as_ref(),
            command_to_show_step: &command_to_show_step,
            command_to_repeat_case: &command_to_repeat_case,
            closing_lines,
        };
        match max_lines {
            Some(max_lines) => report.short_report_lines(max_lines),
            None => report.full_report_lines(),
        }
    }

    /// Tells the learner what to do next, after every case has passed.
    fn advice_after_passing(&self) -> Vec<String> {
        let (mut lines, extras) = (Vec::new(), self.skipped_extra_case_count);
        if extras > 0 {
            lines.push(format!(
                "{extras} extra cases were left out; --all runs them too."
            ));
        }
        let ran_the_rest = self.cases.len() + extras == self.bench.kata.cases.len();
        if ran_the_rest && self.flags.cases.is_none() {
            lines.extend(self.bench.kata.settings.afterwards.clone());
        }
        lines
    }
}

impl JudgingFlags {
    fn select_cases(&self, kata: &Kata) -> Result<Vec<Case>> {
        let mut cases = kata.cases.clone();
        if let Some(step) = self.step {
            kata.step(step)?;
            cases.retain(|case| case.step <= step);
        }
        if !self.only.is_empty() {
            let mut chosen = Vec::new();
            for text in &self.only {
                let matching = katas::find_cases_by_name(&cases, text);
                ensure!(
                    !matching.is_empty(),
                    "no case's name contains \"{text}\"; to list all cases, use --full without --only"
                );
                chosen.extend(matching.iter().map(|case| case.name.clone()));
            }
            cases.retain(|case| chosen.contains(&case.name));
        }
        Ok(cases)
    }

    fn asks_for_extra_cases(&self, kata: &Kata) -> bool {
        let is_the_extra_step = self
            .step
            .is_some_and(|step| step > kata.required_step_count());
        self.all || is_the_extra_step || self.cases.is_some()
    }

    /// Adds the arguments `--seed N` to the cases that have no arguments.
    fn add_seed_to_cases(&self, cases: &mut [Case], kata: &Kata) {
        let mut cases_without_args = 0;
        for case in cases.iter_mut().filter(|case| case.args.is_empty()) {
            case.args = flag_args("--seed", self.seed);
            cases_without_args += 1;
        }
        if kata.settings.seeded && self.seed.is_none() && cases_without_args > 0 {
            output::print_note(&format!(
                "{} needs a seed, but {cases_without_args} cases have no arguments; add --seed N",
                kata.name
            ));
        } else if self.seed.is_some() && cases_without_args == 0 {
            output::print_note("every case has arguments of its own, so --seed changes nothing");
        }
    }

    /// Returns the command that runs one case again, with the same flags.
    fn command_to_repeat_case(&self, case: &Case) -> String {
        let mut flags = flag_args("--cases", self.cases.as_deref().map(Path::display));
        flags.extend(flag_args("--only", Some(&case.name)));
        flags.extend(flag_args("--seed", self.seed));
        if case.is_extra() && self.cases.is_none() {
            flags.push("--all".to_string());
        }
        if self.exact {
            flags.push("--exact".to_string());
        }
        flags.extend(self.limits.to_args());
        self.kata_and_solution.command_line("judge", flags)
    }
}
