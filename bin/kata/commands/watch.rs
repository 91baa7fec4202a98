//! `kata watch`. Each round is judged on a thread of its own, so that a new save can cancel it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use console::{measure_text_width, style, Term};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::named::Source;
use super::output;
use super::trial::{self, Trial};
use crate::files::listing;
use crate::process::{self, Runner};
use crate::report::{self, visible};
use crate::solution::languages::LANGUAGES;
use crate::solution::Cache;

/// One save is often several events. They are over when there is this much quiet.
const QUIET: Duration = Duration::from_millis(40);

enum News {
    Disk(Event),
    /// The solution has files in these folders.
    Folders(BTreeSet<PathBuf>),
}

pub fn run(flags: trial::Flags) -> Result<()> {
    let trial = Trial::new(flags)?;
    trial.source.must_be_own()?;
    let workspace = process::workspace()?;
    let (tell, news) = mpsc::channel();
    let mut eyes = Eyes::open(&trial.source, tell.clone())?;
    status("Judging...")?;
    loop {
        let folder = Runner::new(workspace.path()).folder()?;
        let runner = Runner::new(folder.path());
        thread::scope(|scope| {
            let round = scope.spawn(|| {
                let lines = round(&trial, &runner, &tell);
                if runner.cancelled.load(Ordering::Relaxed) {
                    Ok(())
                } else {
                    draw(lines)
                }
            });
            let saved = eyes.wait_for_a_save(&news, workspace.path());
            runner.cancelled.store(true, Ordering::Relaxed);
            saved.and(round.join().expect("a round does not panic"))
        })?;
        // The old report stays until the new one is ready.
        if Term::stdout().is_term() {
            Term::stdout().clear_last_lines(1)?;
        }
        status("Saved. Judging again...")?;
    }
}

fn round(trial: &Trial, runner: &Runner, tell: &Sender<News>) -> Result<Vec<String>> {
    let solution = trial.build(runner, Cache::open())?;
    let folders = solution.inputs.iter().map(|file| file.with_file_name(""));
    let _ = tell.send(News::Folders(folders.collect()));
    let outcomes = trial.run(&solution, runner, true, || {})?;
    let (rows, columns) = Term::stdout().size_checked().unwrap_or((60, u16::MAX));
    // Two rows are for the status and the cursor. A long line wraps, and takes several.
    let rows = usize::from(rows).saturating_sub(2);
    let height = |line: &String| {
        measure_text_width(line)
            .div_ceil(columns.max(1).into())
            .max(1)
    };
    let mut room = rows;
    loop {
        let lines = trial.report(&solution, &outcomes, Some(room))?;
        if lines.iter().map(height).sum::<usize>() <= rows || room <= rows / 2 {
            return Ok(lines);
        }
        room -= 1;
    }
}

/// A solution that cannot be judged just now, in the middle of a rename say, is no reason to stop.
fn draw(lines: Result<Vec<String>>) -> Result<()> {
    let lines = lines.unwrap_or_else(|error| vec![visible(format!("kata: {error:#}"))]);
    if Term::stdout().is_term() {
        Term::stdout().clear_screen()?;
    }
    output::print(&report::text(lines))?;
    status("Watching. Save a file to judge again; Ctrl-C stops.")
}

fn status(text: &str) -> Result<()> {
    output::print(&format!("{}\n", style(text).dim()))
}

struct Eyes {
    watcher: notify::RecommendedWatcher,
    /// The files and folders on the command line.
    named: Vec<PathBuf>,
    /// Folders are watched, not files, because an editor may save by replacing a file.
    folders: BTreeSet<PathBuf>,
}

impl Eyes {
    fn open(source: &Source, tell: Sender<News>) -> Result<Eyes> {
        let on_event = move |event: notify::Result<Event>| {
            drop(event.map(|event| tell.send(News::Disk(event))))
        };
        let named = match source {
            Source::Paths(paths) => paths
                .iter()
                .map(|path| listing::normal(path))
                .collect::<Result<_>>()?,
            _ => vec![listing::normal(".".as_ref())?],
        };
        let mut eyes = Eyes {
            watcher: notify::recommended_watcher(on_event)?,
            named,
            folders: BTreeSet::new(),
        };
        for path in eyes.named.clone() {
            let (folder, depth) = match path.parent() {
                Some(folder) if !path.is_dir() => (folder, RecursiveMode::NonRecursive),
                _ => (path.as_path(), RecursiveMode::Recursive),
            };
            eyes.watcher
                .watch(folder, depth)
                .with_context(|| format!("cannot watch {}", path.display()))?;
            eyes.folders.insert(folder.into());
        }
        Ok(eyes)
    }

    fn wait_for_a_save(&mut self, news: &Receiver<News>, workspace: &Path) -> Result<()> {
        let mut is_saved = false;
        loop {
            let next = if is_saved {
                news.recv_timeout(QUIET).ok()
            } else {
                Some(news.recv()?)
            };
            match next {
                None => return Ok(()),
                Some(News::Disk(event)) => is_saved |= self.is_a_save(&event, workspace),
                Some(News::Folders(folders)) => {
                    for folder in folders.into_iter().filter(|it| !it.starts_with(workspace)) {
                        let is_covered = self.named.iter().any(|named| folder.starts_with(named));
                        if !is_covered && self.folders.insert(folder.clone()) {
                            let _ = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
                        }
                    }
                }
            }
        }
    }

    /// Reading a file is an event too, and so is whatever an editor or the solution itself writes.
    fn is_a_save(&self, event: &Event, workspace: &Path) -> bool {
        let is_written = match event.kind {
            EventKind::Access(kind) => kind == AccessKind::Close(AccessMode::Write),
            EventKind::Modify(ModifyKind::Metadata(_)) => false,
            _ => true,
        };
        let is_source = |path: &PathBuf| {
            let folder = self.folders.iter().rfind(|folder| path.starts_with(folder));
            let inside = folder
                .and_then(|folder| path.strip_prefix(folder).ok())
                .unwrap_or(path);
            let is_code = LANGUAGES.iter().any(|language| language.reads(path))
                && listing::extension(path) != "json";
            let is_own = !inside.iter().any(listing::is_not_own) && !path.starts_with(workspace);
            self.named.contains(path) || is_own && (is_code || path.ends_with("Cargo.toml"))
        };
        is_written && event.paths.iter().any(is_source)
    }
}
