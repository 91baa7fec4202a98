//! Looks at a running program every few milliseconds, and kills it at a limit.
//!
//! The time limit is on the clock, so that a program that sleeps is stopped too. But the time that
//! it spent waiting for a core is no fault of its own, and does not count.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::launch::{Limit, Limits};
use super::{family, usage};

const LOOK_EVERY: Duration = Duration::from_millis(10);

/// What the watchdog is told.
pub enum Word {
    /// The program has done a piece of work, so its time starts again.
    Progress,
    Stop,
}

pub struct Watchdog<'a> {
    pub pid: u32,
    pub limits: Limits,
    pub outputs: &'a [File],
    pub cancelled: &'a AtomicBool,
    /// Whether to wait however busy the machine is. If not, the caller will try again.
    pub is_patient: bool,
}

#[derive(Default)]
pub struct Seen {
    pub over: Option<Limit>,
    pub peak_kib: Option<u64>,
    /// Whether it timed out after a long wait for a core. `None` if the system does not tell.
    pub was_kept_waiting: Option<bool>,
}

impl Watchdog<'_> {
    /// Watches until the channel is closed, which means that the program has ended.
    pub fn watch(&self, words: Receiver<Word>) -> Seen {
        let (mut seen, mut start, mut last_kib) = (Seen::default(), Instant::now(), None);
        loop {
            match words.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return seen,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Word::Progress) => start = Instant::now(),
                Ok(Word::Stop) => break,
            }
            // A process that forks during a look is counted twice, so memory must show in two.
            let kib = usage::resident_kib(self.pid);
            seen.peak_kib = seen.peak_kib.max(kib.min(last_kib));
            last_kib = kib;

            seen.over = self.too_large(seen.peak_kib);
            if seen.over.is_none() && start.elapsed() > self.limits.time {
                self.check_time(start.elapsed(), &mut seen);
            }
            if seen.over.is_some() || self.cancelled.load(Ordering::Relaxed) {
                break;
            }
        }
        family::kill(self.pid);
        seen
    }

    fn check_time(&self, elapsed: Duration, seen: &mut Seen) {
        let (limit, core_time) = (self.limits.time, usage::core_time(self.pid));
        let usage::CoreTime { running, waiting } = core_time.unwrap_or_default();
        let gives_up = waiting > limit / 2 && !self.is_patient;
        if gives_up || running.max(elapsed.saturating_sub(waiting)) > limit {
            seen.over = Some(Limit::Time);
            // `waiting` misses a slow disk, a paused virtual machine and a wait that is not over.
            let is_held_up = self.limits.leaves_time_unused(running) && !usage::is_asleep(self.pid);
            seen.was_kept_waiting = core_time.map(|_| gives_up || is_held_up);
        }
    }

    pub fn too_large(&self, peak_kib: Option<u64>) -> Option<Limit> {
        let most = self.limits.output_mib << 20;
        let is_too_long = |file: &File| file.metadata().is_ok_and(|file| file.len() > most);
        if peak_kib > Some(self.limits.memory_mib * 1024) {
            Some(Limit::Memory)
        } else {
            self.outputs
                .iter()
                .any(is_too_long)
                .then_some(Limit::Output)
        }
    }
}
