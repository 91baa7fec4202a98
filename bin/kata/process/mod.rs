//! Runs a program that may do anything: never end, print for ever, eat memory, leave children.
//!
//! Its streams are files, not pipes, so nothing blocks: neither on a program that never reads, nor
//! on a child that keeps stdout open. This thread sleeps until the program ends, so a quick one is
//! not delayed. Meanwhile a watchdog thread checks the limits.

mod family;
mod memory;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::Wait4;

pub use self::family::workspace;

pub const OUTPUT_LIMIT_MIB: u64 = 8;
const DEFAULT_SECONDS: &str = "5";
const DEFAULT_MIB: &str = "512";
const WATCH_EVERY: Duration = Duration::from_millis(10);

#[derive(clap::Args, Clone, Copy)]
pub struct Limits {
    /// Wall-clock time for each case
    #[arg(long = "time-limit", value_name = "SECONDS", default_value = DEFAULT_SECONDS, value_parser = seconds)]
    pub time: Duration,
    /// Resident memory for each case, children included
    #[arg(long = "memory-limit", value_name = "MIB", default_value = DEFAULT_MIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    pub memory_mib: u64,
}

impl Limits {
    /// The flags that would set these limits again.
    pub fn words(self) -> Vec<String> {
        let flags = [
            (
                "--time-limit",
                self.time.as_secs_f64().to_string(),
                DEFAULT_SECONDS,
            ),
            ("--memory-limit", self.memory_mib.to_string(), DEFAULT_MIB),
        ];
        let changed = flags
            .into_iter()
            .filter(|(_, value, default)| value != default);
        changed
            .flat_map(|(flag, value, _)| [flag.to_string(), value])
            .collect()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("give a number of seconds above 0, such as 2.5")
}

#[derive(Clone, Copy)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

pub enum Ending {
    Exited(ExitStatus),
    Over(Limit),
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    /// `None` where it cannot be measured.
    pub peak_kib: Option<u64>,
    outputs: [File; 2],
}

impl Run {
    pub fn stdout(&self) -> io::Result<Vec<u8>> {
        read_output(&self.outputs[0])
    }

    pub fn stderr(&self) -> io::Result<Vec<u8>> {
        read_output(&self.outputs[1])
    }
}

pub fn run(mut command: Command, stdin: File, limits: Limits) -> Result<Run> {
    let outputs = [tempfile::tempfile()?, tempfile::tempfile()?];
    command
        .stdin(stdin)
        .stdout(outputs[0].try_clone()?)
        .stderr(outputs[1].try_clone()?);
    let child = family::spawn(&mut command)
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let watch = Watch {
        pid: child.id(),
        start: Instant::now(),
        limits,
        outputs: &outputs,
    };
    let inherited_kib = memory::inherited_kib();

    // Nothing is ever sent. Dropping `ended` closes the channel, which wakes the watchdog at once.
    let (ended, has_ended) = mpsc::channel();
    let (usage, time, (stopped_for, watched_kib)) = thread::scope(|scope| {
        let watchdog = scope.spawn(|| watch.until(has_ended));
        let (usage, time) = (child.wait4(), watch.start.elapsed());
        drop(ended);
        (
            usage,
            time,
            watchdog.join().expect("the watchdog does not panic"),
        )
    });
    family::end(watch.pid);
    let usage = usage?;

    // The system's own figure also sees the peaks between two looks, but it starts from what the
    // program inherited from this tool. Only above that is it the program's.
    let reported_kib =
        inherited_kib.and_then(|floor| Some(usage.rusage.maxrss / 1024).filter(|kib| *kib > floor));
    // `None` counts as less than any `Some`.
    let peak_kib = reported_kib.max(watched_kib);
    let over = stopped_for.or_else(|| watch.over_limit(time, peak_kib));
    Ok(Run {
        ending: over.map_or(Ending::Exited(usage.status), Ending::Over),
        time,
        peak_kib,
        outputs,
    })
}

struct Watch<'a> {
    pid: u32,
    start: Instant,
    limits: Limits,
    outputs: &'a [File],
}

impl Watch<'_> {
    /// Gives the limit for which it killed the program, if any, and the most memory that it saw.
    fn until(&self, has_ended: Receiver<()>) -> (Option<Limit>, Option<u64>) {
        let mut peak_kib = None;
        while has_ended.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout) {
            peak_kib = peak_kib.max(memory::resident_kib(self.pid));
            if let Some(limit) = self.over_limit(self.start.elapsed(), peak_kib) {
                family::kill(self.pid);
                return (Some(limit), peak_kib);
            }
        }
        (None, peak_kib)
    }

    fn over_limit(&self, time: Duration, peak_kib: Option<u64>) -> Option<Limit> {
        let is_too_long = |file: &File| {
            file.metadata()
                .is_ok_and(|m| m.len() > OUTPUT_LIMIT_MIB << 20)
        };
        if peak_kib > Some(self.limits.memory_mib * 1024) {
            Some(Limit::Memory)
        } else if self.outputs.iter().any(is_too_long) {
            Some(Limit::Output)
        } else {
            (time > self.limits.time).then_some(Limit::Time)
        }
    }
}

fn read_output(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_LIMIT_MIB << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}
