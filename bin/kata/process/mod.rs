//! Runs one program with limits on its time, memory and output. The program may do anything: it may
//! never end, print for ever, use all the memory, or leave child processes running.
//!
//! The program's stdin, stdout and stderr are files, not pipes. With pipes, we could wait for ever
//! for a program that never reads, or for a child process that keeps stdout open. The calling
//! thread sleeps until the program ends. A second thread, the *watchdog*, checks the limits.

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
pub use self::process_tree::set_up_workspace;
use self::watchdog::{Message, Observations, Watchdog};

/// Lets one program run while no other program runs. An ordinary run takes the read lock, which
/// many threads can have at once. [`Runner::run_alone`] takes the write lock.
static RUN_LOCK: RwLock<()> = RwLock::new(());

/// Runs programs. It knows which temporary folder and which sandbox (`jail`) to use.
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
    /// A program in the sandbox can write only in this folder.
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

/// A function that writes to a running program's stdin, and reads the program's stdout. It can call
/// its third argument to restart the program's timer. It returns true to let the program finish, or
/// false to kill the program.
pub type Interactor<'a> = &'a mut (dyn FnMut(ChildStdin, ChildStdout, &dyn Fn()) -> bool + Send);

impl Runner {
    pub fn new(workspace: &Path) -> Runner {
        Runner {
            workspace: workspace.into(),
            ..Runner::default()
        }
    }

    /// Creates a temporary folder, which is deleted when the returned value is dropped.
    pub fn folder(&self) -> Result<TempDir> {
        TempDir::with_prefix_in("run-", &self.workspace)
            .with_context(|| self.cannot_write_message())
    }

    /// Runs a job, possibly at the same time as other jobs. On a busy computer the job may be
    /// stopped early: see [`Run::was_kept_waiting`].
    pub fn run(&self, job: Job<'_>) -> Result<Run> {
        let _shared = RUN_LOCK.read().unwrap_or_else(PoisonError::into_inner);
        self.run_with_limits(job, false, None)
    }

    /// Runs a job after this tool's other runs have ended. New runs wait until this one ends.
    pub fn run_alone(&self, job: Job<'_>) -> Result<Run> {
        let _alone = RUN_LOCK.write().unwrap_or_else(PoisonError::into_inner);
        self.run_with_limits(job, true, None)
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
        self.run_with_limits(job, true, Some(interactor))
    }

    fn run_with_limits(
        &self,
        job: Job<'_>,
        is_last_try: bool,
        interactor: Option<Interactor<'_>>,
    ) -> Result<Run> {
        let streams = [
            self.create_temporary_file(job.input)?,
            self.create_temporary_file(b"")?,
            self.create_temporary_file(b"")?,
        ];
        let mut command = self.build_command(job, &streams)?;
        if interactor.is_some() {
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
        }
        let inherited_kib = usage::inherited_kib();
        let mut child = process_tree::spawn(&mut command, job.limits.stack_bytes())
            .with_context(|| format!("cannot start {}", job.launch.program.display()))?;
        // The new process starts with a copy of `kata`'s own memory. Other threads change the size
        // of that memory all the time, so we measure it again and use the larger number.
        let inherited_kib = inherited_kib.max(usage::inherited_kib());
        let (limits, outputs) = (job.limits, &streams[1..]);
        let watchdog = Watchdog {
            pid: child.id(),
            limits,
            outputs,
            cancelled: &self.cancelled,
            is_last_try,
        };
        let waited = wait_for_exit(&mut child, &watchdog, interactor);
        let is_cancelled = self.cancelled.load(Ordering::Relaxed);
        ensure!(!is_cancelled, "the run was cancelled");
        let (used, time, observed) = waited?;

        // The watchdog thread can miss a short peak in memory use, so we also use the peak that the
        // operating system reports.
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
            stdout: read_output(&outputs[0], limits)?,
            stderr: read_output(&outputs[1], limits)?,
        };
        // If the disk is full, a part of the output may be missing, and that is not the program's
        // fault. So we write a test file. If that fails, we return the error and do not judge the
        // program.
        if !matches!(exceeded_limit, Some(Limit::Output)) {
            self.create_temporary_file(&[1; 8192])?;
        }
        Ok(run)
    }

    fn build_command(&self, job: Job<'_>, streams: &[File; 3]) -> Result<Command> {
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

    /// Creates a temporary file that contains `bytes`. Reading will begin at the start of the file.
    fn create_temporary_file(&self, bytes: &[u8]) -> Result<File> {
        let made = tempfile::tempfile_in(&self.workspace).and_then(|mut file| {
            file.write_all(bytes)?;
            file.rewind()?;
            Ok(file)
        });
        made.with_context(|| self.cannot_write_message())
    }

    fn cannot_write_message(&self) -> String {
        format!(
            "cannot write in {}; free some disk space, or set TMPDIR to another folder",
            self.workspace.display()
        )
    }
}

/// Sleeps until the program ends. Meanwhile one thread checks the limits, and another thread runs
/// `interactor`, if there is one.
fn wait_for_exit(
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
        process_tree::clean_up_after(watchdog.pid);
        // Closing the channel wakes the watchdog at once.
        drop(sender);
        let observed = watching.join().expect("the watchdog does not panic");
        Ok((used?, time, observed))
    })
}

fn read_output(mut file: &File, limits: Limits) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limits.output_mib << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}
