//! Makes sure that a program's child processes end when the program ends, even if the user presses
//! Ctrl-C.
//!
//! Each program runs in a new Unix *session*, which is a group of processes. So one signal reaches
//! the program and all its children, and the program cannot open the user's terminal.
//!
//! A child process can leave that session, so on Linux we do more. When the parent of such a
//! process ends, Linux gives the process a new parent. The new parent is the program, or `kata` if
//! the program has ended. So if `kata` has a child process that `kata` did not start, that process
//! is a *leftover* from a program, and we kill it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::usage;

struct ChildProcesses {
    running: BTreeSet<u32>,
    /// The child processes that already existed when `kata` started. A shell can create such
    /// processes, and we must not kill them.
    inherited: Vec<u32>,
    workspaces: Vec<PathBuf>,
}

/// This is a global variable, because child processes belong to the whole `kata` process, and not
/// to one thread.
static CHILD_PROCESSES: Mutex<ChildProcesses> = Mutex::new(ChildProcesses {
    running: BTreeSet::new(),
    inherited: Vec::new(),
    workspaces: Vec::new(),
});

fn lock_children() -> MutexGuard<'static, ChildProcesses> {
    CHILD_PROCESSES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

/// Prepares `kata` to run programs, and creates a temporary folder for them. The folder is deleted
/// even if the user presses Ctrl-C.
pub fn set_up_workspace() -> Result<TempDir> {
    let folder =
        TempDir::with_prefix("kata-").context("cannot make a temporary folder; check TMPDIR")?;
    let mut children = lock_children();
    if children.workspaces.is_empty() {
        children.inherited = usage::child_pids(process::id());
        adopt_orphans();
        set_interrupt_handler(kill_all_and_exit)?;
    }
    children.workspaces.push(folder.path().into());
    Ok(folder)
}

fn kill_all_and_exit() {
    // We never release the lock, so that no other thread can start a program or report a result.
    let mut children = lock_children();
    for pid in std::mem::take(&mut children.running) {
        kill(pid);
        // The program's children become this tool's children only after the program has ended.
        kill_and_wait(pid);
    }
    kill_leftover_processes(&children);
    for workspace in &children.workspaces {
        let _ = fs::remove_dir_all(workspace);
    }
    process::exit(130);
}

#[cfg(unix)]
fn set_interrupt_handler(action: fn()) -> Result<()> {
    // Do not handle a signal that we were told to ignore. For example, the command `nohup` makes us
    // ignore the signal that a closed terminal sends.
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
fn set_interrupt_handler(action: fn()) -> Result<()> {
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
    // We lock before we start the child. Otherwise another thread could see an unknown child
    // process, and kill it.
    let mut children = lock_children();
    let child = command.spawn()?;
    children.running.insert(child.id());
    Ok(child)
}

/// Kills the processes that a program left running when it ended.
pub fn clean_up_after(pid: u32) {
    let mut children = lock_children();
    children.running.remove(&pid);
    if cfg!(unix) {
        kill(pid);
        kill_leftover_processes(&children);
    }
}

fn kill_leftover_processes(known: &ChildProcesses) {
    let is_leftover = |pid: &u32| !known.running.contains(pid) && !known.inherited.contains(pid);
    // When we kill a process, its children become the children of `kata`. So we list our children
    // again after each kill.
    while let Some(pid) = usage::child_pids(process::id())
        .into_iter()
        .find(is_leftover)
    {
        if kill_and_wait(pid).is_none() {
            return;
        }
    }
}

/// Asks Linux to make this process the new parent of its orphans. An orphan is a process below this
/// one (such as a grandchild) whose own parent has ended.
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
