//! `kata watch`. A **round** builds and judges the solution once. Each round runs on its own
//! thread, so that the main thread can cancel the round when the user saves a file.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::SystemTime;

use anyhow::Result;
use console::{style, Term};

use super::named::SolutionSource;
use super::output;
use super::trial::{self, Trial};
use crate::files::listing;
use crate::files::watcher::FileWatcher;
use crate::process::{self, Runner};
use crate::report::screen::wrapped;
use crate::report::{self, visible};
use crate::solution::languages::LANGUAGES;
use crate::solution::Cache;

/// The judged program may write to a file that we watch, such as a log beside its source. That
/// would cancel every round. So changes to files that are not source code can cancel only this many
/// rounds in a row.
const MAX_ROUNDS_CANCELLED_BY_DATA: usize = 3;

/// What a round tells the main thread.
enum Progress {
    /// The build has ended, and it read these files.
    Built(Vec<PathBuf>),
    /// The round has ended, and this report is on the screen.
    Reported(String),
}

pub fn run(flags: trial::Flags) -> Result<()> {
    let first = Trial::new(flags.clone())?;
    first.source.reject_reference()?;
    let (workspace, here) = (process::workspace()?, env::current_dir()?);
    let mut save_detector = SaveDetector {
        watcher: watcher_for(&first)?,
        rounds_cancelled_by_data: 0,
    };
    let mut first = Some(first);
    status("Judging...")?;
    loop {
        let started_at = SystemTime::now();
        // If the user removed this folder and made it again, we are still in the removed one.
        let _ = env::set_current_dir(&here);
        // The cases are read again, since they may be what changed.
        let trial = first.take().map_or_else(|| Trial::new(flags.clone()), Ok);
        let folder = Runner::new(workspace.path()).folder()?;
        let runner = Runner::new(folder.path());
        let (sender, progress) = mpsc::channel();
        thread::scope(|scope| {
            let round = scope.spawn(|| round(trial, &runner, sender));
            save_detector.wait(&progress, started_at);
            runner.cancelled.store(true, Ordering::Relaxed);
            round.join().expect("a round does not panic")
        })?;
        // The old report stays until the new one is ready.
        if Term::stdout().is_term() {
            Term::stdout().clear_last_lines(1)?;
        }
        status("Saved. Judging again...")?;
    }
}

/// Makes a watcher for the paths on the command line. The files that the build reads are added
/// later.
fn watcher_for(trial: &Trial) -> Result<FileWatcher> {
    let named: Vec<PathBuf> = match &trial.source {
        SolutionSource::Paths(paths) => paths.clone(),
        // We cannot know which files a command reads. They are probably in the current folder, or
        // named in the command.
        SolutionSource::Command(words) => {
            let files = words.iter().map(PathBuf::from).filter(|it| it.exists());
            files.chain([".".into()]).collect()
        }
        SolutionSource::Reference => Vec::new(),
    };
    let absolute = |paths: &[PathBuf]| -> Result<Vec<PathBuf>> {
        paths.iter().map(|path| listing::normalize(path)).collect()
    };
    let case_folders = absolute(&trial.kata.folders)?;
    Ok(FileWatcher::new(absolute(&named)?, case_folders, is_source))
}

/// JSON is left out, because a program may save its data in that format.
fn is_source(path: &Path) -> bool {
    let is_code = LANGUAGES.iter().any(|language| language.reads(path));
    is_code && listing::extension(path) != "json" || path.ends_with("Cargo.toml")
}

/// Decides when to judge again.
struct SaveDetector {
    watcher: FileWatcher,
    rounds_cancelled_by_data: usize,
}

impl SaveDetector {
    /// Returns when the user has saved a file, whether or not the round has ended.
    fn wait(&mut self, progress: &Receiver<Progress>, started_at: SystemTime) {
        let mut is_judging = true;
        loop {
            // A change that we find below may have happened before the round ended. So we remember
            // the state from before we read the messages.
            let was_judging = is_judging;
            for message in progress.try_iter() {
                let (files, report) = match message {
                    Progress::Built(files) => (files, String::new()),
                    Progress::Reported(report) => {
                        is_judging = false;
                        (Vec::new(), report)
                    }
                };
                self.watcher.add(files, report, started_at);
            }
            let changed = self.watcher.changes();
            if changed.is_empty() {
                continue;
            }
            if !was_judging || changed.iter().any(|path| is_source(path)) {
                self.rounds_cancelled_by_data = 0;
                break;
            }
            if self.rounds_cancelled_by_data < MAX_ROUNDS_CANCELLED_BY_DATA {
                self.rounds_cancelled_by_data += 1;
                break;
            }
        }
    }
}

/// Judges the solution once, and shows the report unless the round is cancelled.
fn round(trial: Result<Trial>, runner: &Runner, progress: Sender<Progress>) -> Result<()> {
    let lines = trial.and_then(|trial| judge(&trial, runner, &progress));
    if runner.cancelled.load(Ordering::Relaxed) {
        return Ok(());
    }
    // We show an error but keep watching, because the error may go away soon. For example, the user
    // may be renaming a file.
    let lines = lines.unwrap_or_else(|error| wrapped(vec![visible(format!("kata: {error:#}"))]));
    let report = report::text(lines);
    let _ = progress.send(Progress::Reported(report.clone()));
    if Term::stdout().is_term() {
        Term::stdout().clear_screen()?;
    }
    output::print(&report)?;
    status("Watching. Save a file to judge again. Press Ctrl-C to stop.")
}

/// Returns a report that fits on the screen.
fn judge(trial: &Trial, runner: &Runner, progress: &Sender<Progress>) -> Result<Vec<String>> {
    let solution = trial.build(runner, Cache::open())?;
    // The files of a zip are unpacked in the workspace, and are removed after each round.
    let mut inputs = Vec::from_iter(solution.inputs.clone());
    inputs.retain(|path| !path.starts_with(&runner.workspace));
    let _ = progress.send(Progress::Built(inputs));

    let results = trial.run(&solution, runner, true, || {})?;
    trial.short_report(&solution, &results)
}

fn status(text: &str) -> Result<()> {
    output::print(&format!("{}\n", style(text).dim()))
}
