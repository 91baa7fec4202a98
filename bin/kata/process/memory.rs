//! Resident memory, as Linux's `/proc` tells it. Elsewhere there is no such folder, and every answer
//! is `None`.
//!
//! Limiting address space instead would be simpler, but Java and Node reserve gigabytes that they
//! never touch, and would not start.

use std::fs;

use super::family::children;

/// What a program and all its descendants hold now.
pub fn resident_kib(pid: u32) -> Option<u64> {
    let mut total = status_kib(pid, "VmRSS:")?;
    let mut waiting = children(pid);
    while let Some(pid) = waiting.pop() {
        total += status_kib(pid, "VmRSS:").unwrap_or(0);
        waiting.extend(children(pid));
    }
    Some(total)
}

/// A new process starts as a copy of this one's own data, and Linux counts that towards its peak.
pub fn inherited_kib() -> Option<u64> {
    status_kib(std::process::id(), "RssAnon:")
}

fn status_kib(pid: u32, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| {
        line.strip_prefix(field)?
            .strip_suffix("kB")?
            .trim()
            .parse()
            .ok()
    })
}
