//! The memory and CPU time that a program and its child processes use, read from Linux's `/proc`.
//! Other systems have no such folder, so there every answer is `None`.
//!
//! It would be simpler to limit the address space than to measure memory. But Java and Node reserve
//! gigabytes that they never use, so with such a limit they would not start.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::files::listing;

pub fn children(pid: u32) -> Vec<u32> {
    let lists: String = threads(pid)
        .filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
        .collect();
    lists
        .split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}

fn threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    listing::entries(format!("/proc/{pid}/task").as_ref())
}

fn with_descendants(pid: u32) -> Vec<u32> {
    let (mut found, mut waiting) = (Vec::new(), vec![pid]);
    while let Some(pid) = waiting.pop() {
        found.push(pid);
        waiting.extend(children(pid));
    }
    found
}

pub fn resident_kib(pid: u32) -> Option<u64> {
    match with_descendants(pid)[..] {
        [alone] => kib(alone, "status", "VmRSS:"),
        // `Pss` divides shared memory among the processes that share it, so it is counted once.
        ref all => all
            .iter()
            .filter_map(|pid| {
                kib(*pid, "smaps_rollup", "Pss:").or_else(|| kib(*pid, "status", "VmRSS:"))
            })
            .reduce(|a, b| a + b),
    }
}

/// The memory that a new process inherits. It starts as a copy of this tool's data, and Linux
/// includes that copy in the peak memory of the new process.
pub fn inherited_kib() -> Option<u64> {
    kib(std::process::id(), "status", "RssAnon:")
}

/// The peak that Linux reported, if it is clearly more than the inherited memory. A smaller peak
/// may be this tool's memory, and says nothing about the program.
pub fn own_peak_kib(reported_kib: u64, inherited_kib: Option<u64>) -> Option<u64> {
    let threshold_kib = inherited_kib? * 5 / 4 + 2048;
    (reported_kib > threshold_kib).then_some(reported_kib)
}

fn kib(pid: u32, file: &str, field: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(field))?;
    value.strip_suffix("kB")?.trim().parse().ok()
}

#[derive(Clone, Copy, Default)]
pub struct CpuTimes {
    /// The time spent running, added up over all threads.
    pub running: Duration,
    /// The longest time that one thread spent waiting for a free core.
    pub waiting: Duration,
}

/// Whether every thread is sleeping because it chose to, and not because the system delays it.
pub fn is_asleep(pid: u32) -> bool {
    let is_awake = |thread: PathBuf| {
        let status = fs::read_to_string(thread.join("status")).unwrap_or_default();
        let state = status.lines().find_map(|line| line.strip_prefix("State:"));
        // R means ready to run, D means waiting for the disk, and T means stopped.
        state.is_some_and(|state| state.trim().starts_with(['R', 'D', 'T']))
    };
    let mut all = with_descendants(pid).into_iter().flat_map(threads);
    !all.any(is_awake)
}

pub fn cpu_times(pid: u32) -> Option<CpuTimes> {
    let of_thread = |thread: PathBuf| {
        let text = fs::read_to_string(thread.join("schedstat")).ok()?;
        let mut times = text
            .split_whitespace()
            .map(|nanos| nanos.parse().ok().map(Duration::from_nanos));
        Some(CpuTimes {
            running: times.next()??,
            waiting: times.next()??,
        })
    };
    let all = with_descendants(pid)
        .into_iter()
        .flat_map(threads)
        .filter_map(of_thread);
    all.reduce(|a, b| CpuTimes {
        running: a.running + b.running,
        waiting: a.waiting.max(b.waiting),
    })
}
