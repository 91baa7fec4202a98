//! What `judge` and `watch` share: picking cases, running them, and the report on them.

use std::path::PathBuf;

use anyhow::{ensure, Result};

use super::args::{self, flag, LimitFlags, Named, Source};
use super::output;
use crate::judge::{Judge, Outcome, Pace};
use crate::katas::{Case, Kata};
use crate::process::Runner;
use crate::report::Report;
use crate::solution::{Builder, Cache, Solution};

#[derive(clap::Args)]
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
    /// Forgive nothing: not line ends, spaces at the end of a line, or prompts
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// How many cases to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = args::count)]
    jobs: Option<usize>,
}

pub struct Trial {
    pub flags: Flags,
    pub kata: Kata,
    pub source: Source,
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
        let asks_for_extras = flags.step.is_some_and(|step| step > kata.required_steps());
        if !(flags.all
            || asks_for_extras
            || flags.cases.is_some()
            || matches!(source, Source::Reference))
        {
            cases.retain(|case| !case.is_extra());
            ensure!(
                !cases.is_empty(),
                "only extra- cases match; add --all to run them"
            );
        }
        let mut seedless = 0;
        for case in cases.iter_mut().filter(|case| case.args.is_empty()) {
            case.args = flag("--seed", flags.seed);
            seedless += 1;
        }
        if kata.declared.seeded && flags.seed.is_none() && seedless > 0 {
            output::note(&format!(
                "{} needs a seed, but {seedless} cases have no arguments; add --seed N",
                kata.name
            ));
        } else if flags.seed.is_some() && seedless == 0 {
            output::note("every case has arguments of its own, so --seed changes nothing");
        }
        Ok(Trial {
            extras_left_out: picked - cases.len(),
            flags,
            kata,
            source,
            cases,
        })
    }

    pub fn build(&self, runner: &Runner, cache: Option<Cache>) -> Result<Solution> {
        self.source.build(
            &self.kata,
            &Builder {
                runner,
                cache,
                limits: self.flags.limits.limits(),
            },
        )
    }

    /// With `gives_up`, the rest is skipped after repeated time-outs.
    pub fn run(
        &self,
        solution: &Solution,
        runner: &Runner,
        gives_up: bool,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Outcome<'_>>> {
        let Flags {
            exact,
            jobs,
            limits,
            ..
        } = &self.flags;
        let judge = Judge {
            kata: &self.kata,
            solution,
            runner,
            limits: limits.limits(),
            exact: *exact,
        };
        judge.all(
            &self.cases,
            Pace {
                jobs: jobs.unwrap_or(0),
                gives_up,
            },
            tick,
        )
    }

    /// In at most `room` lines, or else in full.
    pub fn report(
        &self,
        solution: &Solution,
        outcomes: &[Outcome<'_>],
        room: Option<usize>,
    ) -> Result<Vec<String>> {
        let mut remarks = Vec::new();
        if outcomes.iter().all(|(_, judged)| judged.passed()) {
            let left_out = self.extras_left_out;
            remarks
                .extend((left_out > 0).then(|| {
                    format!("{left_out} extra cases were left out; --all runs them too.")
                }));
            let is_finished =
                self.cases.len() + left_out == self.kata.cases.len() && self.flags.cases.is_none();
            remarks.extend(
                self.kata
                    .declared
                    .afterwards
                    .clone()
                    .filter(|_| is_finished),
            );
        }
        let show_step = |step: usize| {
            let can_show = !self.kata.statement.is_empty() && self.flags.cases.is_none();
            can_show.then(|| output::command(["show", &self.kata.typed, &step.to_string()]))
        };
        let repeat = |case: &Case| self.flags.repeat(case);
        let report = Report {
            kata: &self.kata,
            solution,
            outcomes,
            show_step: &show_step,
            repeat: &repeat,
            remarks,
        };
        room.map_or_else(|| report.full(), |room| report.short(room))
    }
}

impl Flags {
    fn pick(&self, kata: &Kata) -> Result<Vec<Case>> {
        let mut cases = kata.cases.clone();
        if let Some(step) = self.step {
            kata.step(step)?;
            cases.retain(|case| case.step <= step);
        }
        let mut chosen = Vec::new();
        for text in self.only.iter().map(|text| text.trim_end_matches(".in")) {
            let is_a_name = cases.iter().any(|case| case.name == text);
            let fits = |name: &String| {
                if is_a_name {
                    name == text
                } else {
                    name.contains(text)
                }
            };
            let names: Vec<String> = cases
                .iter()
                .map(|case| case.name.clone())
                .filter(fits)
                .collect();
            ensure!(
                !names.is_empty(),
                "no case's name contains \"{text}\"; leave out --only, and --full lists them"
            );
            chosen.extend(names);
        }
        cases.retain(|case| self.only.is_empty() || chosen.contains(&case.name));
        Ok(cases)
    }

    /// The command that runs one case again, under the same rules.
    fn repeat(&self, case: &Case) -> String {
        let switches = [
            ("--all", case.is_extra() && self.cases.is_none()),
            ("--exact", self.exact),
        ];
        let flags = [
            flag(
                "--cases",
                self.cases.as_ref().map(|folder| folder.display()),
            ),
            flag("--only", Some(&case.name)),
            flag("--seed", self.seed),
            switches
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|(name, _)| name.to_string())
                .collect(),
            self.limits.words(),
        ];
        self.named.repeat("judge", flags.concat())
    }
}
