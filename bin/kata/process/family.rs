//! Makes sure that a program's children end with it, also when the user presses Ctrl-C.
//!
//! Each program leads a session of its own, so one signal reaches its children, and it cannot open
//! the user's terminal. A child can leave that session. But on Linux the program adopts its
//! orphaned descendants while it lives, and this tool adopts them after that. So a child of this
//! tool that it did not start is a leftover.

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
    /// A shell can hand over children of its own, such as the `tee` of `kata > >(tee log)`.
    inherited: Vec<u32>,
    workspaces: Vec<PathBuf>,
}

/// There is one set of children for the whole process, so there is one of these.
static CHILDREN: Mutex<Children> = Mutex::new(Children {
    running: BTreeSet::new(),
    inherited: Vec::new(),
    workspaces: Vec::new(),
});

fn lock() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gets ready to run programs, and gives a temporary folder that Ctrl-C removes too.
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
    // The lock is never given back, so that no other thread starts or reports anything.
    let mut children = lock();
    for pid in std::mem::take(&mut children.running) {
        kill(pid);
        // Its children become this tool's only once it has ended.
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
    // `nohup` works by having a signal ignored, and a handler would undo that.
    let is_heeded = |signal: &i32| {
        // SAFETY: with no new action, `sigaction` only fills in the old one, which is plain data.
        unsafe {
            let mut old: libc::sigaction = std::mem::zeroed();
            libc::sigaction(*signal, std::ptr::null(), &mut old);
            old.sa_sigaction != libc::SIG_IGN
        }
    };
    let endings = [libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGHUP];
    let mut signals = signal_hook::iterator::Signals::new(endings.into_iter().filter(is_heeded))?;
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
            // In case this tool is killed with no chance to tidy up.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
            Ok(())
        });
    }
    // Locked first, or another thread could take the new child for a leftover.
    let mut children = lock();
    let child = command.spawn()?;
    children.running.insert(child.id());
    Ok(child)
}

/// Ends whatever a program that has exited left behind.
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
    // Ending one makes orphans of its own children, so look again each time.
    while let Some(pid) = usage::children(process::id()).into_iter().find(is_leftover) {
        if kill_and_wait(pid).is_none() {
            return;
        }
    }
}

fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills a program and the children that stayed with it. It may have ended already.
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
    // It may have been waited for already, which is as good.
    let _ = waitpid(Some(pid), WaitOptions::empty());
    Some(())
}

#[cfg(not(unix))]
fn kill_and_wait(_pid: u32) -> Option<()> {
    None
}
