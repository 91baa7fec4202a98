//! What `judge` and `watch` share: picking cases, running them, and the report on them.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::args::{self, flag, LimitFlags};
use super::named::{Named, SolutionSource};
use super::output;
use crate::duel::Strength;
use crate::judge::{CaseResult, Judge, Pace};
use crate::katas::{Case, Kata};
use crate::process::Runner;
use crate::report::{screen, Report};
use crate::solution::{Builder, Cache, Solution};

#[derive(Clone, clap::Args)]
pub struct Flags {
    #[command(flatten)]
    pub named: Named,
    /// Stop after this step
    #[arg(long, value_name = "N", value_parser = args::count)]
    step: Option<usize>,
    /// Also run the extra- cases, which the assignment does not ask for
    #[arg(long)]
    all: bool,
    /// Run only the case with this name, or else those whose names contain it. Can be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    only: Vec<String>,
    /// Use your own .in and .ans (or .out) files instead
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Give `--seed N` to the cases that have no arguments
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Compare as Kattis does: no other line ends, no extra spaces, no prompts, no own strategy
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// How many cases to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = args::count)]
    jobs: Option<usize>,
}

/// The most lines in a short report. With one or two notes on stderr, that makes 60.
const MOST_LINES: usize = 58;

pub struct Results<'a> {
    pub cases: Vec<CaseResult<'a>>,
    /// For a valley that passed every step.
    pub strength: Option<Strength>,
}

pub struct Trial {
    pub flags: Flags,
    pub kata: Kata,
    pub source: SolutionSource,
    pub cases: Vec<Case>,
    extras_left_out: usize,
}

impl Trial {
    pub fn new(flags: Flags) -> Result<Trial> {
        let (mut kata, source) = flags.named.resolve(flags.exact)?;
        if let Some(folder) = &flags.cases {
            kata.take_cases_of(Kata::in_folder(folder, flags.exact)?);
        }
        kata.notes.iter().for_each(|note| output::note(note));
        let mut cases = flags.pick(&kata)?;

        let picked = cases.len();
        if !flags.asks_for_extras(&kata) && !matches!(source, SolutionSource::Reference) {
            cases.retain(|case| !case.is_extra());
            ensure!(
                !cases.is_empty(),
                "only extra- cases match; add --all to run them"
            );
        }
        flags.give_seed(&mut cases, &kata);
        Ok(Trial {
            extras_left_out: picked - cases.len(),
            flags,
            kata,
            source,
            cases,
        })
    }

    pub fn build(&self, runner: &Runner, cache: Option<Cache>) -> Result<Solution> {
        let limits = self.flags.limits.limits();
        let builder = Builder {
            runner,
            cache,
            limits,
        };
        self.source.build(&self.kata, &builder)
    }

    /// With `gives_up`, the rest is skipped after repeated time-outs.
    pub fn run(
        &self,
        solution: &Solution,
        runner: &Runner,
        gives_up: bool,
        tick: impl Fn() + Sync,
    ) -> Result<Results<'_>> {
        let judge = Judge {
            kata: &self.kata,
            solution,
            runner,
            limits: self.flags.limits.limits(),
            exact: self.flags.exact,
        };
        let jobs = self.flags.jobs.unwrap_or(0);
        let cases = judge.all(&self.cases, Pace { jobs, gives_up }, tick)?;
        let strength = Strength::of(&judge, &cases)?;
        Ok(Results { cases, strength })
    }

    /// A report that fits on the screen.
    pub fn short_report(&self, solution: &Solution, results: &Results<'_>) -> Result<Vec<String>> {
        screen::fitted(MOST_LINES, |room| {
            self.report(solution, results, Some(room))
        })
    }

    pub fn full_report(&self, solution: &Solution, results: &Results<'_>) -> Result<Vec<String>> {
        self.report(solution, results, None)
    }

    /// In at most `room` lines, or else in full.
    fn report(
        &self,
        solution: &Solution,
        results: &Results<'_>,
        room: Option<usize>,
    ) -> Result<Vec<String>> {
        let all_passed = results.cases.iter().all(|(_, judged)| judged.passed());
        let remarks = if all_passed {
            self.what_is_left()
        } else {
            Vec::new()
        };
        let show_step = |step: usize| {
            let can_show = !self.kata.statement.is_empty() && self.flags.cases.is_none();
            can_show.then(|| output::command(["show", &self.kata.typed, &step.to_string()]))
        };
        let repeat = |case: &Case| self.flags.repeat(case);
        let report = Report {
            kata: &self.kata,
            solution,
            results: &results.cases,
            strength: results.strength.as_ref(),
            show_step: &show_step,
            repeat: &repeat,
            remarks,
        };
        match room {
            Some(room) => report.short(room),
            None => report.full(),
        }
    }

    /// What to go on with, once every case has passed.
    fn what_is_left(&self) -> Vec<String> {
        let (mut lines, extras) = (Vec::new(), self.extras_left_out);
        if extras > 0 {
            lines.push(format!(
                "{extras} extra cases were left out; --all runs them too."
            ));
        }
        let ran_the_rest = self.cases.len() + extras == self.kata.cases.len();
        if ran_the_rest && self.flags.cases.is_none() {
            lines.extend(self.kata.declared.afterwards.clone());
        }
        lines
    }
}

impl Flags {
    fn pick(&self, kata: &Kata) -> Result<Vec<Case>> {
        let mut cases = kata.cases.clone();
        if let Some(step) = self.step {
            kata.step(step)?;
            cases.retain(|case| case.step <= step);
        }
        if !self.only.is_empty() {
            let mut chosen = Vec::new();
            for text in &self.only {
                chosen.extend(names_matching(text.trim_end_matches(".in"), &cases)?);
            }
            cases.retain(|case| chosen.contains(&case.name));
        }
        Ok(cases)
    }

    fn asks_for_extras(&self, kata: &Kata) -> bool {
        let is_their_step = self.step.is_some_and(|step| step > kata.required_steps());
        self.all || is_their_step || self.cases.is_some()
    }

    /// Gives `--seed` to the cases that have no arguments.
    fn give_seed(&self, cases: &mut [Case], kata: &Kata) {
        let mut seedless = 0;
        for case in cases.iter_mut().filter(|case| case.args.is_empty()) {
            case.args = flag("--seed", self.seed);
            seedless += 1;
        }
        if kata.declared.seeded && self.seed.is_none() && seedless > 0 {
            output::note(&format!(
                "{} needs a seed, but {seedless} cases have no arguments; add --seed N",
                kata.name
            ));
        } else if self.seed.is_some() && seedless == 0 {
            output::note("every case has arguments of its own, so --seed changes nothing");
        }
    }

    /// The command that runs one case again, under the same rules.
    fn repeat(&self, case: &Case) -> String {
        let mut flags = flag("--cases", self.cases.as_deref().map(Path::display));
        flags.extend(flag("--only", Some(&case.name)));
        flags.extend(flag("--seed", self.seed));
        if case.is_extra() && self.cases.is_none() {
            flags.push("--all".to_string());
        }
        if self.exact {
            flags.push("--exact".to_string());
        }
        flags.extend(self.limits.words());
        self.named.repeat("judge", flags)
    }
}

/// The one case of that name, or else all that have the text in theirs.
fn names_matching(text: &str, cases: &[Case]) -> Result<Vec<String>> {
    if cases.iter().any(|case| case.name == text) {
        return Ok(vec![text.to_string()]);
    }
    let matching = cases.iter().filter(|case| case.name.contains(text));
    let names: Vec<String> = matching.map(|case| case.name.clone()).collect();
    ensure!(
        !names.is_empty(),
        "no case's name contains \"{text}\"; leave out --only, and --full lists them"
    );
    Ok(names)
}
