//! `kata judge`: picks the cases, runs a solution on each, and reports.

pub mod difference;
mod report;
pub mod verdict;

use std::path::PathBuf;

use anyhow::{ensure, Result};
use rayon::prelude::*;

use self::report::Report;
use self::verdict::{Judged, Verdict};
use crate::cases::{files_in, Case};
use crate::katas::Kata;
use crate::process::{self, Limits};
use crate::solution::{self, Prepared};
use crate::{bundle, output, Outcome};

pub use self::report::{compile_error, given};

#[derive(clap::Args)]
#[command(after_help = "With no solution, this project's own is bundled, compiled and judged.")]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: Kata,
    #[command(flatten)]
    solution: solution::Named,
    /// Also run the extra- cases, which the assignment does not ask for
    #[arg(long)]
    all: bool,
    /// Run only the case with this name, or else those whose names contain it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    only: Option<String>,
    /// Use your own .in and .ans (or .out) files instead
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Do not forgive line ends, spaces at the end of a line, or blank lines at the end
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    limits: Limits,
    /// How many cases to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = crate::count)]
    jobs: Option<usize>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (cases, extras_left_out) = args.pick_cases()?;
    let workspace = process::workspace()?;
    let prepared = if args.judges_our_own() {
        solution::from_bundle(&bundle::bundle(args.kata, None)?, workspace.path())?
    } else {
        args.solution.prepare(workspace.path(), args.limits)?
    };

    let results: Vec<Judged> = match &prepared {
        Prepared::CompileError(_) => cases.iter().map(|_| Judged::not_compiled()).collect(),
        Prepared::Ready(solution) => {
            let judge = verdict::Judge {
                solution,
                limits: args.limits,
                exact: args.exact,
                workspace: workspace.path(),
            };
            // To rayon, 0 threads means one for each core.
            let jobs = args.jobs.map_or(0, |jobs| jobs.min(cases.len()));
            let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
            let bar = output::progress(cases.len());
            let results = cases
                .par_iter()
                .map(|case| Ok(judge.run(case)?.0))
                .inspect(|_| bar.inc(1));
            threads.install(|| results.collect::<Result<_>>())?
        }
    };

    let report = Report {
        args: &args,
        cases: &cases,
        results: &results,
        extras_left_out,
    };
    match (&prepared, args.json) {
        (_, true) => output::print(&report.json())?,
        (Prepared::CompileError(messages), false) => {
            output::print(&(compile_error(messages) + &report.total()))?
        }
        (Prepared::Ready(_), false) => output::print(&report.text()?)?,
    }
    let all_passed = results
        .iter()
        .all(|result| result.verdict == Verdict::Accepted);
    Ok(if all_passed {
        Outcome::AllWell
    } else {
        Outcome::SolutionFailed
    })
}

impl Args {
    fn judges_our_own(&self) -> bool {
        self.solution.words().is_empty()
    }

    /// Gives the cases to run, and how many extras were left out.
    fn pick_cases(&self) -> Result<(Vec<Case>, usize)> {
        let mut cases = match &self.cases {
            None => Case::all_in(&self.kata.files())?,
            Some(folder) => Case::all_in(&files_in(folder)?)?,
        };
        ensure!(
            !cases.is_empty(),
            "the folder after --cases has none; a case is NAME.in with NAME.ans"
        );

        if let Some(text) = self
            .only
            .as_deref()
            .map(|text| text.trim_end_matches(".in"))
        {
            let is_a_name = cases.iter().any(|case| case.name == text);
            cases.retain(|case| {
                if is_a_name {
                    case.name == text
                } else {
                    case.name.contains(text)
                }
            });
            ensure!(
                !cases.is_empty(),
                "no case's name contains \"{text}\"; leave out --only to see them all"
            );
        }
        let picked = cases.len();
        if !self.all && self.cases.is_none() && !self.judges_our_own() {
            cases.retain(|case| !case.is_extra());
            ensure!(
                !cases.is_empty(),
                "only extra- cases match; add --all to run them"
            );
        }
        let left_out = picked - cases.len();
        Ok((cases, left_out))
    }

    /// The command that runs one case again, under the same rules.
    fn repeat(&self, case: &Case) -> String {
        let mut words = vec!["judge".to_string(), self.kata.name.to_string()];
        if let Some(folder) = &self.cases {
            words.extend(["--cases".to_string(), folder.display().to_string()]);
        }
        words.extend(["--only".to_string(), case.name.clone()]);
        words.extend((case.is_extra() && self.cases.is_none()).then(|| "--all".to_string()));
        words.extend(self.exact.then(|| "--exact".to_string()));
        words.extend(self.limits.words());
        output::command(words.into_iter().chain(self.solution.words()))
    }
}
