//! `kata judge`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::output::{self, Exit};
use super::trial::{self, Trial};
use crate::files::{self, Content};
use crate::katas::Case;
use crate::process::{self, Launch, Runner};
use crate::report::{self, causes};
use crate::solution::Cache;

/// With a note or two on stderr, a report has 60 lines.
const ROOM: usize = 58;

#[derive(clap::Args)]
#[command(after_help = "With no solution, this project's own is bundled, compiled and judged.")]
pub struct Args {
    #[command(flatten)]
    trial: trial::Flags,
    /// Run every case whatever happens, and show every failure in full
    #[arg(long)]
    full: bool,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Write the failure to start with into a new folder, with the command that runs it
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let trial = Trial::new(args.trial)?;
    let workspace = process::workspace()?;
    let kept = args.keep.as_deref().map(files::unused_folder).transpose()?;
    // A debugger needs the program, and the sources that it was built from, to stay.
    let build = kept.as_deref().map(build_folder).transpose()?;
    let (runner, cache) = match &build {
        Some(build) => (Runner::new(build.path()), None),
        None => (Runner::new(workspace.path()), Cache::open()),
    };
    let solution = trial.build(&runner, cache)?;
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
    if let Some((folder, build)) = kept.zip(build) {
        match (causes::group(&outcomes)?.first(), &solution.launch) {
            (Some(cause), Some(launch)) => {
                let _ = build.keep();
                keep(cause[0].0, launch, &folder)?;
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

fn build_folder(inside: &Path) -> Result<TempDir> {
    fs::create_dir_all(inside)?;
    Ok(TempDir::with_prefix_in(".build-", inside)?)
}

fn keep(case: &Case, launch: &Launch, folder: &Path) -> Result<()> {
    let command = shell_command(&launch.clone().args(&case.args)) + " < input.txt";
    let mut all = case.before.clone();
    all.insert("input.txt".into(), case.input.clone());
    all.insert("expected.txt".into(), case.answer.clone());
    let script = format!("cd \"$(dirname \"$0\")\" && {command}\n");
    all.insert("run.sh".into(), Content::new(script));
    files::write_all(folder, &all)?;
    files::write_all(&folder.join("expected-files"), &case.after)?;
    output::note(&format!(
        "{} is in {}. Run it there with: {command}",
        case.name,
        folder.display()
    ));
    Ok(())
}

fn shell_command(launch: &Launch) -> String {
    let mut command = String::new();
    for (name, value) in &launch.env {
        command += &format!("{name}={} ", output::quoted([value.to_string_lossy()]));
    }
    let mut words = vec![launch.program.to_string_lossy()];
    words.extend(launch.args.iter().map(|arg| arg.to_string_lossy()));
    command + &output::quoted(words)
}
