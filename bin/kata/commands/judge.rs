//! `kata judge`.

use std::path::PathBuf;

use anyhow::Result;

use super::keep::Failure;
use super::output::{self, Exit};
use super::trial::{self, Trial};
use crate::files;
use crate::process::{self, Runner};
use crate::report::{self, causes};
use crate::solution::Cache;

/// The most lines in a report. With one or two notes on stderr, that makes 60.
const ROOM: usize = 58;

#[derive(clap::Args)]
#[command(after_help = "If you name no solution, kata judges this project's reference solution.")]
pub struct Args {
    #[command(flatten)]
    trial: trial::Flags,
    /// Run every case whatever happens, and show every failure in full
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
    let workspace = process::workspace()?;
    let kept = args.keep.as_deref().map(files::unused_folder).transpose()?;
    let runner = Runner::new(workspace.path());
    let solution = trial.build(&runner, Cache::open())?;
    let bar = output::progress(trial.cases.len());
    let outcomes = trial.run(&solution, &runner, !args.json && !args.full, || bar.inc(1))?;
    drop(bar);

    if args.json {
        for warning in report::warnings(&solution, &outcomes) {
            output::note(&warning);
        }
        output::print(&report::json(&solution, &outcomes))?;
    } else {
        let room = (!args.full).then_some(ROOM);
        output::print(&report::text(trial.report(&solution, &outcomes, room)?))?;
    }
    if let Some((folder, typed)) = kept.zip(args.keep) {
        match (causes::group(&outcomes)?.first(), &solution.launch) {
            (Some(cause), Some(launch)) => {
                let failure = Failure {
                    kata: &trial.kata,
                    case: cause[0].0,
                    source: &trial.source,
                    launch,
                    limits: process::Limits::USUAL,
                };
                failure.keep(&folder, &typed, &runner)?;
            }
            _ => output::note("no run failed, so there is nothing to keep"),
        }
    }
    let all_passed = outcomes.iter().all(|(_, judged)| judged.passed());
    Ok(if all_passed {
        Exit::AllWell
    } else {
        Exit::SolutionFailed
    })
}
