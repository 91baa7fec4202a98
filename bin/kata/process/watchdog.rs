//! Checks a running program every few milliseconds, and kills the program if it exceeds a limit.
//!
//! The time limit is in real time, not CPU time, so a program that sleeps is stopped too. But
//! waiting for a free CPU core is not the program's fault, so we subtract the waiting time.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::launch::{Limit, Limits};
use super::{process_tree, usage};

const CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// A message to the watchdog.
pub enum Message {
    /// The program has finished a piece of work, so its timer starts again from zero.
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
pub struct Observations {
    /// The limit that the program exceeded, if any.
    pub exceeded_limit: Option<Limit>,
    pub peak_kib: Option<u64>,
    /// Whether the program timed out because it had to wait for a CPU core. `None` if the program
    /// did not time out, or if the system does not report waiting times.
    pub was_kept_waiting: Option<bool>,
}

impl Watchdog<'_> {
    /// Watches until the channel is closed, which means that the program has ended.
    pub fn watch(&self, messages: Receiver<Message>) -> Observations {
        let (mut observed, mut start, mut last_kib) =
            (Observations::default(), Instant::now(), None);
        loop {
            match messages.recv_timeout(CHECK_INTERVAL) {
                Err(RecvTimeoutError::Disconnected) => return observed,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Message::Progress) => start = Instant::now(),
                Ok(Message::Stop) => break,
            }
            // If a process starts a child while we measure, we may count the same memory twice. So
            // we use the smaller of the last two measurements.
            let kib = usage::resident_kib(self.pid);
            observed.peak_kib = observed.peak_kib.max(kib.min(last_kib));
            last_kib = kib;

            observed.exceeded_limit = self.exceeded_size_limit(observed.peak_kib);
            if observed.exceeded_limit.is_none() && start.elapsed() > self.limits.time {
                self.check_time(start.elapsed(), &mut observed);
            }
            if observed.exceeded_limit.is_some() || self.cancelled.load(Ordering::Relaxed) {
                break;
            }
        }
        process_tree::kill(self.pid);
        observed
    }

    fn check_time(&self, elapsed: Duration, observed: &mut Observations) {
        let (limit, cpu_times) = (self.limits.time, usage::cpu_times(self.pid));
        let usage::CpuTimes { running, waiting } = cpu_times.unwrap_or_default();
        let gives_up = waiting > limit / 2 && !self.is_last_try;
        if gives_up || running.max(elapsed.saturating_sub(waiting)) > limit {
            observed.exceeded_limit = Some(Limit::Time);
            // `waiting` does not include delays from a slow disk or a paused virtual machine, or a
            // wait that has not ended yet. So we also check whether the program wants to run but
            // has had little CPU time.
            let is_delayed = self.limits.leaves_time_unused(running) && !usage::is_asleep(self.pid);
            observed.was_kept_waiting = cpu_times.map(|_| gives_up || is_delayed);
        }
    }

    /// The memory limit or the output limit, if the program has exceeded one of them.
    pub fn exceeded_size_limit(&self, peak_kib: Option<u64>) -> Option<Limit> {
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
