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

use super::judging_task::{self, JudgingTask};
use super::kata_and_solution::SolutionSource;
use super::output;
use crate::files::listing;
use crate::files::watcher::FileWatcher;
use crate::report::screen::wrap_to_screen;
use crate::report::{self, escape_invisible};
use crate::solution::languages::LANGUAGES;

/// When a watched file changes, we cancel the judging and start again. But the judged program may
/// itself change a watched data file, such as a log file. Then the judging would never finish. So
/// data files (files that are not source code) can restart the judging only this many times in a
/// row.
const MAX_RESTARTS_BY_DATA_FILES: usize = 3;

/// A message to the main thread from the thread that builds and judges the solution.
enum JudgingThreadMessage {
    /// The build has ended. The list has the files that the build read, so that the main thread can
    /// watch those files.
    BuildFinished(Vec<PathBuf>),
    /// The judging has ended. The text is the report that the user sees.
    ReportReady(String),
}

pub fn judge_after_each_save(flags: judging_task::JudgingFlags) -> Result<()> {
    let first = JudgingTask::new(flags.clone())?;
    first.bench.source.ensure_user_named_a_solution()?;
    let here = env::current_dir()?;
    let mut save_detector = SaveDetector {
        watcher: make_file_watcher(&first)?,
        restarts_by_data_files: 0,
    };
    let mut first = Some(first);
    print_status("Judging...")?;
    loop {
        let started_at = SystemTime::now();
        // The user may have deleted the current folder and made a new folder with the same name.
        // This process would then still be in the deleted folder, so we enter the folder by its
        // path again.
        let _ = env::set_current_dir(&here);
        // After the first time, we load the kata again, because the user may have edited a case.
        let task = first
            .take()
            .map_or_else(|| JudgingTask::new(flags.clone()), Ok);
        let (sender, progress) = mpsc::channel();
        thread::scope(|scope| {
            let round = scope.spawn(|| judge_and_show_report(&task, sender));
            save_detector.wait_for_save(&progress, started_at);
            if let Ok(task) = &task {
 task.bench.runner.is_cancelled.store(true, Ordering::Relaxed);
}
            round.join().expect("a round does not panic")
        })?;
        // We clear only the status line, so the old report stays on the screen until the new report
        // is ready.
        if Term::stdout().is_term() {
            Term::stdout().clear_last_lines(1)?;
        }
        print_status("Saved. Judging again...")?;
    }
}

/// Makes a watcher for the solution's paths and the kata's folders. The build may read more files,
/// and `SaveDetector::wait_for_save` adds those files to the watcher later.
fn make_file_watcher(task: &JudgingTask) -> Result<FileWatcher> {
    let named: Vec<PathBuf> = match &task.bench.source {
        SolutionSource::Paths(paths) => paths.clone(),
        // The solution is a command, such as `python3 main.py`. We cannot know which files the
        // command reads. So we watch the current folder, and each word of the command that is a
        // path.
        SolutionSource::Command(words) => {
            let files = words.iter().map(PathBuf::from).filter(|it| it.exists());
            files.chain([".".into()]).collect()
        }
        SolutionSource::Reference => Vec::new(),
    };
    let absolute = |paths: &[PathBuf]| -> Result<Vec<PathBuf>> {
        paths.iter().map(|path| listing::normalize(path)).collect()
    };
    let case_folders = absolute(&task.bench.kata.folders)?;
    Ok(FileWatcher::new(
        absolute(&named)?,
        case_folders,
        is_source_file,
    ))
}

/// Whether the file is source code. A JSON file is not treated as source code, because a program
/// may save its data as JSON.
fn is_source_file(path: &Path) -> bool {
    let is_code = LANGUAGES.iter().any(|language| language.uses_file(path));
    is_code && listing::extension(path) != "json" || path.ends_with("Cargo.toml")
}

/// Notices when the user saves a file, so that the solution can be judged again.
struct SaveDetector {
    watcher: FileWatcher,
    restarts_by_data_files: usize,
}

impl SaveDetector {
    /// Waits until the user saves a file. This function can return while the other thread is still
    /// judging.
    fn wait_for_save(&mut self, progress: &Receiver<JudgingThreadMessage>, started_at: SystemTime) {
        let mut is_judging = true;
        loop {
            // The judged program may change a file just before the judging ends, and we may notice
            // that change only afterwards. We must not treat that change as a save by the user. So
            // we remember the value of `is_judging` before the messages below update it.
            let was_judging = is_judging;
            for message in progress.try_iter() {
                let (files, report) = match message {
                    JudgingThreadMessage::BuildFinished(files) => (files, String::new()),
                    JudgingThreadMessage::ReportReady(report) => {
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
            if !was_judging || changed.iter().any(|path| is_source_file(path)) {
                self.restarts_by_data_files = 0;
                break;
            }
            if self.restarts_by_data_files < MAX_RESTARTS_BY_DATA_FILES {
                self.restarts_by_data_files += 1;
                break;
            }
        }
    }
}

/// Judges the solution once, and shows the report. Shows nothing if the main thread has cancelled
/// the judging because a file changed.
fn judge_and_show_report(
    task: &Result<JudgingTask>,
    progress: Sender<JudgingThreadMessage>,
) -> Result<()> {
    // We show an error but keep watching, because the error may be temporary. For example, a file
    // may be missing for a moment while the user renames it.
    let error_lines = |error: &_| wrap_to_screen(vec![escape_invisible(format!("kata: {error:#}"))]);
    let lines = match task {
        Ok(task) => {
            let lines = build_and_judge(task, &progress);
            if task.bench.runner.is_cancelled.load(Ordering::Relaxed) {
                return Ok(());
            }
            lines.unwrap_or_else(|error| error_lines(&error))
        }
        Err(error) => error_lines(error),
    };
    let report = report::join_lines(lines);
    let _ = progress.send(JudgingThreadMessage::ReportReady(report.clone()));
    if Term::stdout().is_term() {
        Term::stdout().clear_screen()?;
    }
    output::print(&report)?;
    print_status("Watching. Save a file to judge again. Press Ctrl-C to stop.")
}

/// Builds and judges the solution. Returns a report that fits on the screen.
fn build_and_judge(
    task: &JudgingTask,
    progress: &Sender<JudgingThreadMessage>,
) -> Result<Vec<String>> {
    let solution = task.bench.build_solution()?;
    // If the solution is a zip, we unpack its files into our temporary folder. We do not watch
    // those files, because we delete them ourselves after each judging.
    let mut inputs = Vec::from_iter(solution.input_files.clone());
    inputs.retain(|path| !path.starts_with(&task.bench.runner.workspace));
    let _ = progress.send(JudgingThreadMessage::BuildFinished(inputs));

    let results = task.judge_cases(&solution, true, || {})?;
    task.short_report(&solution, &results)
}

fn print_status(text: &str) -> Result<()> {
    output::print(&format!("{}\n", style(text).dim()))
}
