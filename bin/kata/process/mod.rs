//! Runs one program under limits. The program may do anything: it may never end, print for ever,
//! use all the memory, or leave child processes running.
//!
//! Its stdin, stdout and stderr are files, not pipes. With pipes, we could wait for ever for a
//! program that never reads, or for a child process that keeps stdout open. The calling thread
//! sleeps until the program ends, while a watchdog thread checks the limits.

#[cfg_attr(not(target_os = "linux"), path = "no_jail.rs")]
mod jail;
mod launch;
mod process_tree;
#[cfg(target_os = "linux")]
mod seccomp;
mod usage;
mod watchdog;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{mpsc, Arc, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use tempfile::TempDir;
use wait4::{ResUse, Wait4};

pub use self::jail::Jail;
pub use self::launch::{Launch, Limit, Limits};
pub use self::process_tree::workspace;
use self::watchdog::{Message, Observations, Watchdog};

/// An ordinary run takes this lock for reading, so many can run at once. A run that must be alone
/// takes it for writing.
static RUN_LOCK: RwLock<()> = RwLock::new(());

/// Where and how programs are run.
#[derive(Clone, Default)]
pub struct Runner {
    /// A temporary folder, for this solution only.
    pub workspace: PathBuf,
    pub jail: Option<Jail>,
    /// When this becomes true, every run is stopped and returns an error.
    pub cancelled: Arc<AtomicBool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    Over(Limit),
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub cpu_time: Duration,
    /// The most memory that the program used. `None` if it cannot be measured.
    pub peak_kib: Option<u64>,
    /// Whether the program exceeded the time limit while the computer was busy. If it runs alone,
    /// it may finish in time.
    pub was_kept_waiting: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    pub fn is_over_a_limit(&self) -> bool {
        matches!(self.ending, Ending::Over(_))
    }

    /// Everything that a compiler printed: first its stderr, and then its stdout.
    pub fn messages(&self) -> String {
        String::from_utf8_lossy(&[&self.stderr[..], &self.stdout].concat())
            .trim_end()
            .to_string()
    }
}

/// Everything that is needed to run a program once.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub launch: &'a Launch,
    /// A confined program can write only in this folder.
    pub own_folder: &'a Path,
    pub working_folder: &'a Path,
    pub input: &'a [u8],
    pub limits: Limits,
}

impl<'a> Job<'a> {
    pub fn new(launch: &'a Launch, folder: &'a Path, input: &'a [u8], limits: Limits) -> Job<'a> {
        Job {
            launch,
            own_folder: folder,
            working_folder: folder,
            input,
            limits,
        }
    }
}

/// A function that talks to a running program through the program's stdin and stdout. Calling the
/// third argument restarts the program's time limit. The function returns true to let the program
/// end by itself, or false to kill it.
pub type Interactor<'a> = &'a mut (dyn FnMut(ChildStdin, ChildStdout, &dyn Fn()) -> bool + Send);

impl Runner {
    pub fn new(workspace: &Path) -> Runner {
        Runner {
            workspace: workspace.into(),
            ..Runner::default()
        }
    }

    /// A folder that is removed when it is dropped.
    pub fn folder(&self) -> Result<TempDir> {
        TempDir::with_prefix_in("run-", &self.workspace).with_context(|| self.cannot_write())
    }

    /// Runs a job at the same time as others. On a busy computer the run may be stopped early: see
    /// [`Run::was_kept_waiting`].
    pub fn run(&self, job: Job<'_>) -> Result<Run> {
        let _shared = RUN_LOCK.read().unwrap_or_else(PoisonError::into_inner);
        self.supervise(job, false, None)
    }

    /// Runs a job after this tool's other runs have ended. New runs wait until this one ends.
    pub fn run_alone(&self, job: Job<'_>) -> Result<Run> {
        let _alone = RUN_LOCK.write().unwrap_or_else(PoisonError::into_inner);
        self.supervise(job, true, None)
    }

    /// Runs a compiler or a similar tool, which reads no input.
    pub fn run_tool(
        &self,
        launch: &Launch,
        own_folder: &Path,
        working_folder: &Path,
    ) -> Result<Run> {
        // With `TMPDIR` in our folder, the temporary files are removed even if we stop the
        // compiler.
        let launch = &launch.clone().env("TMPDIR", own_folder);
        self.run(Job {
            launch,
            own_folder,
            working_folder,
            input: b"",
            limits: Limits::COMPILER,
        })
    }

    /// Runs a job interactively. `interactor` writes the program's input, and reads its output as
    /// it is printed.
    pub fn run_interactive(&self, job: Job<'_>, interactor: Interactor<'_>) -> Result<Run> {
        self.supervise(job, true, Some(interactor))
    }

    fn supervise(
        &self,
        job: Job<'_>,
        is_last_try: bool,
        interactor: Option<Interactor<'_>>,
    ) -> Result<Run> {
        let streams = [self.file(job.input)?, self.file(b"")?, self.file(b"")?];
        let mut command = self.command(job, &streams)?;
        if interactor.is_some() {
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
        }
        let inherited_kib = usage::inherited_kib();
        let mut child = process_tree::spawn(&mut command, job.limits.stack_bytes())
            .with_context(|| format!("cannot start {}", job.launch.program.display()))?;
        // The memory of this tool's other threads changes all the time. So we measure again, and
        // use the larger number.
        let inherited_kib = inherited_kib.max(usage::inherited_kib());
        let (limits, outputs) = (job.limits, &streams[1..]);
        let watchdog = Watchdog {
            pid: child.id(),
            limits,
            outputs,
            cancelled: &self.cancelled,
            is_last_try,
        };
        let waited = wait_for(&mut child, &watchdog, interactor);
        let is_cancelled = self.cancelled.load(Ordering::Relaxed);
        ensure!(!is_cancelled, "the run was cancelled");
        let (used, time, observed) = waited?;

        // The watchdog can miss a short peak of memory, but the system's own number includes it.
        let reported_kib = usage::own_peak_kib(used.rusage.maxrss / 1024, inherited_kib);
        // In `max`, `None` is less than any `Some`.
        let peak_kib = reported_kib.max(observed.peak_kib);
        let exceeded_limit = observed
            .exceeded_limit
            .or_else(|| watchdog.exceeded_size_limit(peak_kib));
        let cpu_time = used.rusage.utime + used.rusage.stime;
        let had_little_cpu_time =
            exceeded_limit == Some(Limit::Time) && limits.leaves_time_unused(cpu_time);
        let run = Run {
            ending: exceeded_limit.map_or(Ending::Exited(used.status), Ending::Over),
            time,
            cpu_time,
            peak_kib,
            was_kept_waiting: observed.was_kept_waiting.unwrap_or(had_little_cpu_time),
            stdout: read_back(&outputs[0], limits)?,
            stderr: read_back(&outputs[1], limits)?,
        };
        // A full disk may have cut the output short, which is not the program's fault. If the disk
        // is full, writing this file fails, and we report that instead of a verdict.
        if !matches!(exceeded_limit, Some(Limit::Output)) {
            self.file(&[1; 8192])?;
        }
        Ok(run)
    }

    fn command(&self, job: Job<'_>, streams: &[File; 3]) -> Result<Command> {
        let mut command = Command::new(&job.launch.program);
        if let Some(jail) = &self.jail {
            jail.confine(&mut command, &self.workspace, job.own_folder, streams)?;
        }
        let [stdin, stdout, stderr] = streams.each_ref().map(File::try_clone);
        command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
        command
            .args(&job.launch.args)
            .envs(job.launch.env.clone())
            .current_dir(job.working_folder);
        Ok(command)
    }

    /// A file without a name, ready to be read from its start.
    fn file(&self, bytes: &[u8]) -> Result<File> {
        let made = tempfile::tempfile_in(&self.workspace).and_then(|mut file| {
            file.write_all(bytes)?;
            file.rewind()?;
            Ok(file)
        });
        made.with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!(
            "cannot write in {}; free some disk space, or set TMPDIR to another folder",
            self.workspace.display()
        )
    }
}

/// Sleeps until the program ends. The watchdog and the interactor, if there is one, work on their
/// own threads.
fn wait_for(
    child: &mut Child,
    watchdog: &Watchdog<'_>,
    interactor: Option<Interactor<'_>>,
) -> io::Result<(ResUse, Duration, Observations)> {
    let start = Instant::now();
    let (sender, messages) = mpsc::channel();
    let pipes = child.stdin.take().zip(child.stdout.take());
    thread::scope(|scope| {
        let watching = scope.spawn(|| watchdog.watch(messages));
        if let (Some(interactor), Some((stdin, stdout))) = (interactor, pipes) {
            let sender = sender.clone();
            scope.spawn(move || {
                let on_progress = || drop(sender.send(Message::Progress));
                if !interactor(stdin, stdout, &on_progress) {
                    let _ = sender.send(Message::Stop);
                }
            });
        }
        let used = child.wait4();
        let time = start.elapsed();
        process_tree::end(watchdog.pid);
        // Closing the channel wakes the watchdog at once.
        drop(sender);
        let observed = watching.join().expect("the watchdog does not panic");
        Ok((used?, time, observed))
    })
}

fn read_back(mut file: &File, limits: Limits) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limits.output_mib << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}
