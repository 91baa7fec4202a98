//! `kata watch`: judges a solution again each time that the user saves it. A **round** builds and
//! judges the solution once. Each round runs on its own thread, so that the main thread can cancel
//! the round when the user saves a file.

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
use crate::report::screen::wrap_to_screen;
use crate::report::{self, escape_invisible};
use crate::solution::languages::LANGUAGES;
use crate::solution::Cache;

/// The judged program may write to a file that we watch, such as a log file next to its source
/// code. That would cancel every round of judging. So changes to files that are not source code can
/// cancel only this many rounds in a row.
const MAX_ROUNDS_CANCELLED_BY_DATA_FILES: usize = 3;

/// What the thread that builds and judges tells the main thread.
enum RoundMessage {
    /// The build has ended, and it read these files.
    Built(Vec<PathBuf>),
    /// The round has ended, and this report is on the screen.
    Reported(String),
}

pub fn run(flags: trial::Flags) -> Result<()> {
    let first = Trial::new(flags.clone())?;
    first.source.ensure_not_reference()?;
    let (workspace, here) = (process::set_up_workspace()?, env::current_dir()?);
    let mut save_detector = SaveDetector {
        watcher: watcher_for(&first)?,
        rounds_cancelled_by_data: 0,
    };
    let mut first = Some(first);
    print_status("Judging...")?;
    loop {
        let started_at = SystemTime::now();
        // If the user removed this folder and made it again, this process is still in the removed
        // folder. So we enter the folder again.
        let _ = env::set_current_dir(&here);
        // The cases are read again, because the user may have changed a case.
        let trial = first.take().map_or_else(|| Trial::new(flags.clone()), Ok);
        let folder = Runner::new(workspace.path()).create_temp_folder()?;
        let runner = Runner::new(folder.path());
        let (sender, progress) = mpsc::channel();
        thread::scope(|scope| {
            let round = scope.spawn(|| run_round(trial, &runner, sender));
            save_detector.wait_for_save(&progress, started_at);
            runner.is_cancelled.store(true, Ordering::Relaxed);
            round.join().expect("a round does not panic")
        })?;
        // The old report stays on the screen until the new report is ready.
        if Term::stdout().is_term() {
            Term::stdout().clear_last_lines(1)?;
        }
        print_status("Saved. Judging again...")?;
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

/// Whether the file is source code. A JSON file is not treated as source code, because a program
/// may save its data as JSON.
fn is_source(path: &Path) -> bool {
    let is_code = LANGUAGES.iter().any(|language| language.uses_file(path));
    is_code && listing::extension(path) != "json" || path.ends_with("Cargo.toml")
}

/// Decides when to judge again.
struct SaveDetector {
    watcher: FileWatcher,
    rounds_cancelled_by_data: usize,
}

impl SaveDetector {
    /// Returns when the user has saved a file, whether or not the round has ended.
    fn wait_for_save(&mut self, progress: &Receiver<RoundMessage>, started_at: SystemTime) {
        let mut is_judging = true;
        loop {
            // A change that we find below may have happened before the round ended. So we remember
            // whether the round was still running before we read its messages.
            let was_judging = is_judging;
            for message in progress.try_iter() {
                let (files, report) = match message {
                    RoundMessage::Built(files) => (files, String::new()),
                    RoundMessage::Reported(report) => {
                        is_judging = false;
                        (Vec::new(), report)
                    }
                };
                self.watcher.watch_more_files(files, report, started_at);
            }
            let changed = self.watcher.pause_and_list_changes();
            if changed.is_empty() {
                continue;
            }
            if !was_judging || changed.iter().any(|path| is_source(path)) {
                self.rounds_cancelled_by_data = 0;
                break;
            }
            if self.rounds_cancelled_by_data < MAX_ROUNDS_CANCELLED_BY_DATA_FILES {
                self.rounds_cancelled_by_data += 1;
                break;
            }
        }
    }
}

/// Judges the solution once, and shows the report unless the round is cancelled.
fn run_round(trial: Result<Trial>, runner: &Runner, progress: Sender<RoundMessage>) -> Result<()> {
    let lines = trial.and_then(|trial| build_and_judge(&trial, runner, &progress));
    if runner.is_cancelled.load(Ordering::Relaxed) {
        return Ok(());
    }
    // We show an error but keep watching, because the error may go away soon. For example, the user
    // may be renaming a file.
    let lines = lines
        .unwrap_or_else(|error| wrap_to_screen(vec![escape_invisible(format!("kata: {error:#}"))]));
    let report = report::join_lines(lines);
    let _ = progress.send(RoundMessage::Reported(report.clone()));
    if Term::stdout().is_term() {
        Term::stdout().clear_screen()?;
    }
    output::print(&report)?;
    print_status("Watching. Save a file to judge again. Press Ctrl-C to stop.")
}

/// Builds and judges the solution. Returns a report that fits on the screen.
fn build_and_judge(
    trial: &Trial,
    runner: &Runner,
    progress: &Sender<RoundMessage>,
) -> Result<Vec<String>> {
    let solution = trial.build(runner, Cache::open())?;
    // Do not watch files that were unpacked from a zip. They are in our temporary folder, and are
    // removed after each round.
    let mut inputs = Vec::from_iter(solution.input_files.clone());
    inputs.retain(|path| !path.starts_with(&runner.workspace));
    let _ = progress.send(RoundMessage::Built(inputs));

    let results = trial.run(&solution, runner, true, || {})?;
    trial.short_report(&solution, &results)
}

fn print_status(text: &str) -> Result<()> {
    output::print(&format!("{}\n", style(text).dim()))
}
