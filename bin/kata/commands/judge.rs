//! `kata judge`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::args::Ending;
use super::output;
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

pub fn run(args: Args) -> Result<Ending> {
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
        report::warnings(&solution, &outcomes)
            .iter()
            .for_each(|warning| output::note(warning));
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
        Ending::AllWell
    } else {
        Ending::SolutionFailed
    })
}

fn build_folder(inside: &Path) -> Result<TempDir> {
    fs::create_dir_all(inside)?;
    Ok(TempDir::with_prefix_in(".build-", inside)?)
}

fn keep(case: &Case, launch: &Launch, folder: &Path) -> Result<()> {
    let settings = launch
        .env
        .iter()
        .map(|(name, value)| format!("{name}={} ", output::quoted([value.to_string_lossy()])));
    let launch = launch.clone().args(&case.args);
    let words = [launch.program.as_os_str()]
        .into_iter()
        .chain(launch.args.iter().map(AsRef::as_ref));
    let words = output::quoted(words.map(|word| word.to_string_lossy()));
    let command = format!("{}{words} < input.txt", settings.collect::<String>());

    let mut all = case.before.clone();
    all.insert("input.txt".into(), case.input.clone());
    all.insert("expected.txt".into(), case.answer.clone());
    all.insert(
        "run.sh".into(),
        Content::new(format!("cd \"$(dirname \"$0\")\" && {command}\n")),
    );
    files::write_all(folder, &all)?;
    files::write_all(&folder.join("expected-files"), &case.after)?;
    output::note(&format!(
        "{} is in {}. Run it there with: {command}",
        case.name,
        folder.display()
    ));
    Ok(())
}
