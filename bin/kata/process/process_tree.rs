//! Makes sure that a program's child processes end with it, even when the user presses Ctrl-C.
//!
//! Each program starts a new Unix session. So one signal reaches the program and all its children,
//! and the program cannot open the user's terminal.
//!
//! A child process can leave that session, so on Linux we do more. When a process's parent ends,
//! Linux gives it a new parent: the program while that runs, and this tool after that. So if this
//! tool has a child that it did not start, that child is a *leftover* of a program, and we kill it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::usage;

struct Children {
    running: BTreeSet<u32>,
    /// The children that this tool had from the start, such as `tee` in `kata > >(tee log)`.
    inherited: Vec<u32>,
    workspaces: Vec<PathBuf>,
}

/// This is a global, because all threads of a process share the same children.
static CHILDREN: Mutex<Children> = Mutex::new(Children {
    running: BTreeSet::new(),
    inherited: Vec::new(),
    workspaces: Vec::new(),
});

fn lock() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gets ready to run programs, and returns a temporary folder. Ctrl-C removes the folder too.
pub fn workspace() -> Result<TempDir> {
    let folder =
        TempDir::with_prefix("kata-").context("cannot make a temporary folder; check TMPDIR")?;
    let mut children = lock();
    if children.workspaces.is_empty() {
        children.inherited = usage::children(process::id());
        adopt_orphans();
        on_interrupt(end_everything)?;
    }
    children.workspaces.push(folder.path().into());
    Ok(folder)
}

fn end_everything() {
    // We never release the lock, so that no other thread can start a program or report a result.
    let mut children = lock();
    for pid in std::mem::take(&mut children.running) {
        kill(pid);
        // The program's children become this tool's children only after the program has ended.
        kill_and_wait(pid);
    }
    end_leftovers(&children);
    for workspace in &children.workspaces {
        let _ = fs::remove_dir_all(workspace);
    }
    process::exit(130);
}

#[cfg(unix)]
fn on_interrupt(action: fn()) -> Result<()> {
    // `nohup` makes us ignore a signal. If we handled that signal, `nohup` would not work.
    let is_not_ignored = |signal: &i32| {
        // SAFETY: with no new action, `sigaction` only fills in the old one, which is plain data.
        unsafe {
            let mut old: libc::sigaction = std::mem::zeroed();
            libc::sigaction(*signal, std::ptr::null(), &mut old);
            old.sa_sigaction != libc::SIG_IGN
        }
    };
    let stop_signals = [libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGHUP];
    let mut signals =
        signal_hook::iterator::Signals::new(stop_signals.into_iter().filter(is_not_ignored))?;
    std::thread::spawn(move || signals.forever().for_each(|_| action()));
    Ok(())
}

#[cfg(windows)]
fn on_interrupt(action: fn()) -> Result<()> {
    Ok(ctrlc::set_handler(action)?)
}

#[cfg_attr(not(unix), expect(unused_variables))]
pub fn spawn(command: &mut Command, stack_bytes: u64) -> io::Result<Child> {
    #[cfg(unix)]
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe {
        use rustix::process::{getrlimit, setrlimit, setsid, Resource};
        std::os::unix::process::CommandExt::pre_exec(command, move || {
            setsid()?;
            adopt_orphans();
            let mut stack = getrlimit(Resource::Stack);
            stack.current = Some(stack_bytes.min(stack.maximum.unwrap_or(u64::MAX)));
            let _ = setrlimit(Resource::Stack, stack);
            // If this tool is killed before it can stop the program, Linux stops the program.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
            Ok(())
        });
    }
    // We lock first. Otherwise another thread could think that the new child is a leftover.
    let mut children = lock();
    let child = command.spawn()?;
    children.running.insert(child.id());
    Ok(child)
}

/// Kills the processes that a program left running when it ended.
pub fn end(pid: u32) {
    let mut children = lock();
    children.running.remove(&pid);
    if cfg!(unix) {
        kill(pid);
        end_leftovers(&children);
    }
}

fn end_leftovers(known: &Children) {
    let is_leftover = |pid: &u32| !known.running.contains(pid) && !known.inherited.contains(pid);
    // When we kill a leftover, its children become ours. So we list our children again each time.
    while let Some(pid) = usage::children(process::id()).into_iter().find(is_leftover) {
        if kill_and_wait(pid).is_none() {
            return;
        }
    }
}

/// Asks Linux to make this process the new parent of any descendant whose own parent ends.
fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills a program and the children in its process group. The program may have ended already.
pub fn kill(pid: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(pid as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(windows)]
    let _ = Command::new("taskkill")
        .args(["/F", "/T", "/PID", &pid.to_string()])
        .output();
}

#[cfg(unix)]
fn kill_and_wait(pid: u32) -> Option<()> {
    use rustix::process::{kill_process, waitpid, Pid, Signal, WaitOptions};
    let pid = Pid::from_raw(pid as i32)?;
    kill_process(pid, Signal::KILL).ok()?;
    // This fails if another thread has already waited for the process. The process has ended in
    // both cases.
    let _ = waitpid(Some(pid), WaitOptions::empty());
    Some(())
}

#[cfg(not(unix))]
fn kill_and_wait(_pid: u32) -> Option<()> {
    None
}
