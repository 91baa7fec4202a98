//! Measures the memory and CPU time of a program and its child processes. The numbers come from
//! Linux's folder `/proc`. Other systems do not have that folder, so we cannot measure there.
//!
//! It would be simpler to ask the system to limit how much memory a program may reserve. But Java
//! and Node reserve gigabytes that they never use, so they would not start. So we measure the
//! memory that a program really uses.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::files::listing;

pub fn child_pids(pid: u32) -> Vec<u32> {
    let lists: String = proc_folders_of_threads(pid)
        .filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
        .collect();
    lists
        .split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}

fn proc_folders_of_threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    listing::entries(format!("/proc/{pid}/task").as_ref())
}

fn pid_and_descendants(pid: u32) -> Vec<u32> {
    let (mut found, mut waiting) = (Vec::new(), vec![pid]);
    while let Some(pid) = waiting.pop() {
        found.push(pid);
        waiting.extend(child_pids(pid));
    }
    found
}

/// Returns how much RAM a process and all the processes below it are using now, in KiB.
pub fn used_memory_kib(pid: u32) -> Option<u64> {
    match pid_and_descendants(pid)[..] {
        [alone] => read_kib_from_proc_file(alone, "status", "VmRSS:"),
        // Linux's `Pss` number divides shared memory between the processes: if two share 10 MiB,
        // each gets 5 MiB. So the sum counts nothing twice.
        ref all => all
            .iter()
            .filter_map(|pid| {
                read_kib_from_proc_file(*pid, "smaps_rollup", "Pss:")
                    .or_else(|| read_kib_from_proc_file(*pid, "status", "VmRSS:"))
            })
            .reduce(|a, b| a + b),
    }
}

/// How much memory a new process inherits from `kata`. A new process starts with a copy of `kata`'s
/// data, and Linux includes that copy in the peak memory of the new process.
pub fn inherited_kib() -> Option<u64> {
    read_kib_from_proc_file(std::process::id(), "status", "RssAnon:")
}

/// Returns `None` if the peak that Linux reported is not clearly larger than the inherited memory,
/// because it then says nothing about the program.
pub fn trusted_peak_kib(reported_kib: u64, inherited_kib: Option<u64>) -> Option<u64> {
    let threshold_kib = inherited_kib? * 5 / 4 + 2048;
    (reported_kib > threshold_kib).then_some(reported_kib)
}

fn read_kib_from_proc_file(pid: u32, file: &str, field: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(field))?;
    value.strip_suffix("kB")?.trim().parse().ok()
}

#[derive(Clone, Copy, Default)]
pub struct CpuTimes {
    /// How long the program ran on a CPU core. The times of all its threads are added together.
    pub running: Duration,
    /// The longest time that one thread of the program spent waiting for a free CPU core.
    pub waiting: Duration,
}

/// Whether every thread of the program is asleep, for example because it called `sleep` or is
/// waiting for input. A thread that waits for the CPU or for the disk is not asleep.
pub fn is_asleep(pid: u32) -> bool {
    let is_awake = |thread: PathBuf| {
        let status = fs::read_to_string(thread.join("status")).unwrap_or_default();
        let state = status.lines().find_map(|line| line.strip_prefix("State:"));
        // Linux shows a thread's state as a letter. R means running or ready to run, D means
        // waiting for the disk, and T means paused.
        state.is_some_and(|state| state.trim().starts_with(['R', 'D', 'T']))
    };
    let mut all = pid_and_descendants(pid)
        .into_iter()
        .flat_map(proc_folders_of_threads);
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
    let all = pid_and_descendants(pid)
        .into_iter()
        .flat_map(proc_folders_of_threads)
        .filter_map(of_thread);
    all.reduce(|a, b| CpuTimes {
        running: a.running + b.running,
        waiting: a.waiting.max(b.waiting),
    })
}
