//! Makes sure that a program's child processes end when the program ends, even if the user presses
//! Ctrl-C.
//!
//! Each program runs in a new Unix *session*, which is a group of processes. So `kata` can kill the
//! program and all its children with one signal (a message from the operating system). A program in
//! a new session also cannot open the user's terminal.
//!
//! A child process can leave the session, and then the signal does not reach it. On Linux we can
//! still find that process. When a process loses its parent, Linux gives it a new parent: the
//! program, or `kata` if the program has ended. So `kata` may have a child process that `kata` did
//! not start. We call that child a *leftover*, and we kill it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::usage;

struct ChildProcesses {
    /// The process ids of the programs that `kata` started and that are still running.
    running_pids: BTreeSet<u32>,
    /// The ids of the child processes that `kata` already had when it started. The shell that
    /// started `kata` created them, so we must not kill them.
    inherited_pids: Vec<u32>,
    /// The temporary folders to delete if the user presses Ctrl-C.
    workspaces: Vec<PathBuf>,
}

/// This is a global variable, because child processes belong to the whole `kata` process, and not
/// to one thread.
static CHILD_PROCESSES: Mutex<ChildProcesses> = Mutex::new(ChildProcesses {
    running_pids: BTreeSet::new(),
    inherited_pids: Vec::new(),
    workspaces: Vec::new(),
});

fn lock_child_process_list() -> MutexGuard<'static, ChildProcesses> {
    CHILD_PROCESSES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

/// Prepares `kata` to run programs, and creates a temporary folder for them. The folder is deleted
/// even if the user presses Ctrl-C.
pub fn set_up_workspace() -> Result<TempDir> {
    let folder =
        TempDir::with_prefix("kata-").context("cannot make a temporary folder; check TMPDIR")?;
    let mut children = lock_child_process_list();
    if children.workspaces.is_empty() {
        children.inherited_pids = usage::child_pids(process::id());
        adopt_orphans();
        set_interrupt_handler(kill_all_and_exit)?;
    }
    children.workspaces.push(folder.path().into());
    Ok(folder)
}

fn kill_all_and_exit() {
    // We keep this lock until `kata` exits. Other threads need the lock to start a program or to
    // finish a run, so they cannot do either while we clean up.
    let mut children = lock_child_process_list();
    for pid in std::mem::take(&mut children.running_pids) {
        kill_with_children(pid);
        // Wait until the program has ended. Only then does Linux make `kata` the parent of the
        // program's children, so that `kill_leftover_processes` below can find them.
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
    // A signal is a message from the operating system, such as "the user pressed Ctrl-C". If `kata`
    // was started with a signal set to "ignore", we keep that setting. For example, the command
    // `nohup` uses this setting to keep a program running after its terminal is closed.
    let is_not_ignored = |signal: &i32| {
        // SAFETY: the second argument is null, so `sigaction` changes no setting. It only copies
        // the current setting into `old`. `old` is a plain C struct, so it may start as all zeros.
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
    // SAFETY: `pre_exec` runs the closure in the new process, before the program is loaded. Code
    // there must not allocate memory or take a lock. This closure only makes system calls.
    unsafe {
        use rustix::process::{getrlimit, setrlimit, setsid, Resource};
        std::os::unix::process::CommandExt::pre_exec(command, move || {
            setsid()?;
            adopt_orphans();
            let mut stack = getrlimit(Resource::Stack);
            stack.current = Some(stack_bytes.min(stack.maximum.unwrap_or(u64::MAX)));
            let _ = setrlimit(Resource::Stack, stack);
            // Ask Linux to kill the program if `kata` itself is killed.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
            Ok(())
        });
    }
    // We take the lock before we start the child. Otherwise another thread could see the child
    // before it is in `running_pids`, and kill it as a process that `kata` did not start.
    let mut children = lock_child_process_list();
    let child = command.spawn()?;
    children.running_pids.insert(child.id());
    Ok(child)
}

/// Kills the processes that a program left running when it ended.
pub fn clean_up_after_program(pid: u32) {
    let mut children = lock_child_process_list();
    children.running_pids.remove(&pid);
    if cfg!(unix) {
        kill_with_children(pid);
        kill_leftover_processes(&children);
    }
}

fn kill_leftover_processes(known: &ChildProcesses) {
    let is_leftover =
        |pid: &u32| !known.running_pids.contains(pid) && !known.inherited_pids.contains(pid);
    // When we kill a process, Linux makes `kata` the parent of that process's children. So we list
    // the children of `kata` again after each kill.
    while let Some(pid) = usage::child_pids(process::id())
        .into_iter()
        .find(is_leftover)
    {
        if kill_and_wait(pid).is_none() {
            return;
        }
    }
}

/// Asks Linux to make the current process the parent of its orphans. For example, if a child of the
/// current process ends, that child's own children become orphans (processes with no parent).
fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills a program and its child processes, except the children that have left the program's
/// process group. It is not an error if the program has already ended.
pub fn kill_with_children(pid: u32) {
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
    // `waitpid` waits until the process has ended. It fails if another thread has already waited
    // for the same process. We ignore that error, because the process has then ended too.
    let _ = waitpid(Some(pid), WaitOptions::empty());
    Some(())
}

#[cfg(not(unix))]
fn kill_and_wait(_pid: u32) -> Option<()> {
    None
}
