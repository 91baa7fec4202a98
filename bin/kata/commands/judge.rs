//! `kata judge`: runs a solution on a kata's cases, and prints a report.

use std::path::PathBuf;

use anyhow::Result;

use super::keep::Failure;
use super::output::{self, Exit};
use super::trial::{self, Trial};
use crate::files;
use crate::process::{self, Runner};
use crate::report::{self, causes};
use crate::solution::Cache;

#[derive(clap::Args)]
#[command(after_help = "If you name no solution, kata judges this project's reference solution.")]
pub struct Args {
    #[command(flatten)]
    trial: trial::Flags,
    /// Run every case, even after time-outs, and show all details of every failure
    #[arg(long)]
    full: bool,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Write the first failure into a new folder, with scripts that run and debug your code on it
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let trial = Trial::new(args.trial)?;
    let workspace = process::set_up_workspace()?;
    let kept = args.keep.as_deref().map(files::unused_folder).transpose()?;
    let runner = Runner::new(workspace.path());
    let solution = trial.build(&runner, Cache::open())?;
    let bar = output::progress_bar(trial.cases.len());
    let results = trial.run(&solution, &runner, !args.json && !args.full, || bar.inc(1))?;
    drop(bar);
    let cases = &results.cases;

    if args.json {
        for warning in report::warnings(&solution, cases) {
            output::print_note(&warning);
        }
        let strength = results.strength.as_ref();
        output::print(&report::json(&solution, cases, strength))?;
    } else if args.full {
        output::print(&report::join_lines(trial.full_report(&solution, &results)?))?;
    } else {
        output::print(&report::join_lines(
            trial.short_report(&solution, &results)?,
        ))?;
    }
    if let Some((folder, typed)) = kept.zip(args.keep) {
        match (causes::group_failures(cases)?.first(), &solution.launch) {
            (Some(cause), Some(launch)) => {
                let (case, judged) = cause[0];
                let failure = Failure {
                    kata: &trial.kata,
                    case: judged.case_that_ran(case),
                    source: &trial.source,
                    launch,
                    limits: trial.limits(),
                };
                failure.write_to_folder(&folder, &typed, &runner)?;
            }
            _ => output::print_note("no run failed, so there is nothing to keep"),
        }
    }
    let all_passed = cases.iter().all(|(_, judged)| judged.passed());
    Ok(if all_passed {
        Exit::Success
    } else {
        Exit::SolutionFailed
    })
}
