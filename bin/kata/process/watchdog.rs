//! Checks a running program every few milliseconds, and kills it if it passes a limit.
//!
//! The time limit is in real time, not CPU time, so a program that sleeps is stopped too. But the
//! time that it spends waiting for a free CPU core is not its fault, so we subtract that time.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::launch::{Limit, Limits};
use super::{family, usage};

const CHECK_EVERY: Duration = Duration::from_millis(10);

/// A message to the watchdog.
pub enum Message {
    /// The program has done a piece of work, so its time starts again.
    Progress,
    Stop,
}

pub struct Watchdog<'a> {
    pub pid: u32,
    pub limits: Limits,
    pub outputs: &'a [File],
    pub cancelled: &'a AtomicBool,
    /// If this is false, we stop the program early when the computer is very busy, and the caller
    /// runs it again.
    pub is_last_try: bool,
}

#[derive(Default)]
pub struct Observed {
    pub over: Option<Limit>,
    pub peak_kib: Option<u64>,
    /// Whether it timed out after a long wait for a core. `None` if the system does not tell.
    pub was_kept_waiting: Option<bool>,
}

impl Watchdog<'_> {
    /// Watches until the channel is closed, which means that the program has ended.
    pub fn watch(&self, messages: Receiver<Message>) -> Observed {
        let (mut observed, mut start, mut last_kib) = (Observed::default(), Instant::now(), None);
        loop {
            match messages.recv_timeout(CHECK_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return observed,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Message::Progress) => start = Instant::now(),
                Ok(Message::Stop) => break,
            }
            // If a process forks while we measure, its memory is counted twice. So we believe an
            // amount only when two checks in a row have reached it.
            let kib = usage::resident_kib(self.pid);
            observed.peak_kib = observed.peak_kib.max(kib.min(last_kib));
            last_kib = kib;

            observed.over = self.too_large(observed.peak_kib);
            if observed.over.is_none() && start.elapsed() > self.limits.time {
                self.check_time(start.elapsed(), &mut observed);
            }
            if observed.over.is_some() || self.cancelled.load(Ordering::Relaxed) {
                break;
            }
        }
        family::kill(self.pid);
        observed
    }

    fn check_time(&self, elapsed: Duration, observed: &mut Observed) {
        let (limit, core_time) = (self.limits.time, usage::core_time(self.pid));
        let usage::CoreTime { running, waiting } = core_time.unwrap_or_default();
        let gives_up = waiting > limit / 2 && !self.is_last_try;
        if gives_up || running.max(elapsed.saturating_sub(waiting)) > limit {
            observed.over = Some(Limit::Time);
            // `waiting` does not include a slow disk, a paused virtual machine, or a wait that is
            // still going on. So we also ask whether the program wanted to run but could not.
            let is_delayed = self.limits.leaves_time_unused(running) && !usage::is_asleep(self.pid);
            observed.was_kept_waiting = core_time.map(|_| gives_up || is_delayed);
        }
    }

    /// The memory limit or the output limit, if the program has passed one of them.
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
