//! A run: one program that may do anything, such as never end, print for ever, eat memory or leave
//! children.
//!
//! Its streams are files, not pipes, so nothing blocks: neither on a program that never reads, nor
//! on a child that keeps stdout open. This thread sleeps until the program ends, so a quick one is
//! not delayed. Meanwhile a watchdog thread checks the limits.

mod family;
#[cfg_attr(not(target_os = "linux"), path = "no_jail.rs")]
mod jail;
mod launch;
pub mod old_landlock;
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

pub use self::family::workspace;
pub use self::jail::Jail;
pub use self::launch::{Launch, Limit, Limits};
use self::watchdog::{Seen, Watchdog, Word};

/// Runs share this lock. One that must run alone takes all of it.
static CORES: RwLock<()> = RwLock::new(());

/// Where and how programs are run.
#[derive(Clone, Default)]
pub struct Runner {
    /// A temporary folder, for this solution only.
    pub workspace: PathBuf,
    pub jail: Option<Jail>,
    /// Once this is set, every run is stopped, and is an error.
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
    /// `None` where it cannot be measured.
    pub peak_kib: Option<u64>,
    /// Whether it timed out, and may not have if it had had the machine to itself.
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

    /// All that a compiler said.
    pub fn messages(&self) -> String {
        String::from_utf8_lossy(&[&self.stderr[..], &self.stdout].concat())
            .trim_end()
            .to_string()
    }
}

/// One run to be made.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub launch: &'a Launch,
    /// In a jail, it can write nowhere else.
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

/// Plays with a program through pipes. It calls the function to give the program its time again,
/// and tells whether the program may then end by itself.
pub type Partner<'a> = &'a mut (dyn FnMut(ChildStdin, ChildStdout, &dyn Fn()) -> bool + Send);

impl Runner {
    pub fn new(workspace: &Path) -> Runner {
        Runner {
            workspace: workspace.into(),
            ..Runner::default()
        }
    }

    /// A folder that is removed when it is dropped.
    pub fn folder(&self) -> Result<TempDir> {
        TempDir::with_prefix_in("run-", &self.workspace).with_context(|| self.no_room())
    }

    /// Runs beside others. On a busy machine it may give up: see [`Run::was_kept_waiting`].
    pub fn run(&self, job: Job<'_>) -> Result<Run> {
        let _shared = CORES.read().unwrap_or_else(PoisonError::into_inner);
        self.supervise(job, false, None)
    }

    /// Waits until this tool's other runs have ended, and holds new ones back.
    pub fn run_alone(&self, job: Job<'_>) -> Result<Run> {
        let _alone = CORES.write().unwrap_or_else(PoisonError::into_inner);
        self.supervise(job, true, None)
    }

    /// Runs a compiler or the like, which reads no input.
    pub fn run_tool(
        &self,
        launch: &Launch,
        own_folder: &Path,
        working_folder: &Path,
    ) -> Result<Run> {
        // So that a compiler that is stopped leaves nothing behind.
        let launch = &launch.clone().env("TMPDIR", own_folder);
        self.run(Job {
            launch,
            own_folder,
            working_folder,
            input: b"",
            limits: Limits::COMPILER,
        })
    }

    pub fn converse(&self, job: Job<'_>, partner: Partner<'_>) -> Result<Run> {
        self.supervise(job, true, Some(partner))
    }

    fn supervise(
        &self,
        job: Job<'_>,
        is_patient: bool,
        partner: Option<Partner<'_>>,
    ) -> Result<Run> {
        let streams = [self.file(job.input)?, self.file(b"")?, self.file(b"")?];
        let mut command = self.command(job, &streams)?;
        if partner.is_some() {
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
        }
        let inherited_kib = usage::inherited_kib();
        let mut child = family::spawn(&mut command, job.limits.stack_bytes())
            .with_context(|| format!("cannot start {}", job.launch.program.display()))?;
        // Other threads take memory and give it back all the time, so it is looked at twice.
        let inherited_kib = inherited_kib.max(usage::inherited_kib());
        let (limits, outputs) = (job.limits, &streams[1..]);
        let watchdog = Watchdog {
            pid: child.id(),
            limits,
            outputs,
            cancelled: &self.cancelled,
            is_patient,
        };
        let waited = wait_for(&mut child, &watchdog, partner);
        let is_cancelled = self.cancelled.load(Ordering::Relaxed);
        ensure!(!is_cancelled, "the run was cancelled");
        let (used, time, seen) = waited?;

        // The system's own figure also sees the peaks between two of the watchdog's looks.
        let reported_kib = usage::own_peak_kib(used.rusage.maxrss / 1024, inherited_kib);
        // `None` counts as less than any `Some`.
        let peak_kib = reported_kib.max(seen.peak_kib);
        let over = seen.over.or_else(|| watchdog.too_large(peak_kib));
        let cpu_time = used.rusage.utime + used.rusage.stime;
        let had_too_little = over == Some(Limit::Time) && limits.leaves_time_unused(cpu_time);
        let run = Run {
            ending: over.map_or(Ending::Exited(used.status), Ending::Over),
            time,
            cpu_time,
            peak_kib,
            was_kept_waiting: seen.was_kept_waiting.unwrap_or(had_too_little),
            stdout: read_back(&outputs[0], limits)?,
            stderr: read_back(&outputs[1], limits)?,
        };
        // Its output may have been cut short by a full disk, which is no fault of the program's.
        if !matches!(over, Some(Limit::Output)) {
            self.file(&[1; 8192])?;
        }
        Ok(run)
    }

    fn command(&self, job: Job<'_>, streams: &[File; 3]) -> Result<Command> {
        let mut command = Command::new(&job.launch.program);
        if let Some(jail) = &self.jail {
            jail.lock(&mut command, &self.workspace, job.own_folder, streams)?;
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
        made.with_context(|| self.no_room())
    }

    fn no_room(&self) -> String {
        format!(
            "cannot write in {}; make room, or set TMPDIR",
            self.workspace.display()
        )
    }
}

/// Sleeps until the program ends, while the watchdog and any partner work on threads of their own.
fn wait_for(
    child: &mut Child,
    watchdog: &Watchdog<'_>,
    partner: Option<Partner<'_>>,
) -> io::Result<(ResUse, Duration, Seen)> {
    let start = Instant::now();
    let (tell, words) = mpsc::channel();
    let pipes = child.stdin.take().zip(child.stdout.take());
    thread::scope(|scope| {
        let watching = scope.spawn(|| watchdog.watch(words));
        if let (Some(partner), Some((stdin, stdout))) = (partner, pipes) {
            let tell = tell.clone();
            scope.spawn(move || {
                let on_progress = || drop(tell.send(Word::Progress));
                if !partner(stdin, stdout, &on_progress) {
                    let _ = tell.send(Word::Stop);
                }
            });
        }
        let used = child.wait4();
        let time = start.elapsed();
        family::end(watchdog.pid);
        // Closing the channel wakes the watchdog at once.
        drop(tell);
        let seen = watching.join().expect("the watchdog does not panic");
        Ok((used?, time, seen))
    })
}

fn read_back(mut file: &File, limits: Limits) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limits.output_mib << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}
