//! Confines a stranger's program, and the compiler that builds it, on Linux.
//!
//! Landlock lets a process give up the right to open files, for good and for its children too, and
//! needs no root. A seccomp filter takes away sockets. `docs/teaching.md` says what is left.

use std::fs::{self, File};
use std::os::unix::fs::{fchown, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::Result;
use landlock::{path_beneath_rules, Access, AccessFs, CompatLevel, Compatible, PathBeneath};
use landlock::{Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, Scope, ABI};
use rustix::process::{setrlimit, Resource, Rlimit};
use rustix::thread::{set_capabilities, CapabilitySet, CapabilitySets};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use walkdir::WalkDir;

use crate::files::listing::entries;

const SYSTEM: [&str; 9] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc",
    "/proc",
    "/sys",
    "/nix/store",
    "/dev/urandom",
];
const DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/random"];
/// A toolchain's own folders, beside its `bin`. Its parent may be somebody's home.
const TOOLCHAIN: [&str; 8] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "ssl",
    "pyvenv.cfg",
];
const KEPT_VARIABLES: [&str; 4] = ["PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH"];
const LARGEST_FILE: u64 = 256 << 20;
const NOBODY: u32 = 65534;

#[derive(Clone)]
pub enum Jail {
    /// Holds what must stay unreadable even if it is in a folder of the system's.
    Landlock(Vec<PathBuf>),
    /// For root in a container without Landlock: file permissions must do the work.
    Nobody,
}

impl Jail {
    /// `None` if this kernel has no Landlock.
    pub fn landlock(secrets: &[PathBuf]) -> Option<Jail> {
        let trial = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let trial = trial.handle_access(AccessFs::from_all(ABI::V1)).ok()?;
        trial.create().ok()?;
        no_sockets().ok()?;
        let secrets = secrets.iter().flat_map(fs::canonicalize);
        Some(Jail::Landlock(secrets.collect()))
    }

    /// `None` unless this is root.
    pub fn nobody() -> Option<Jail> {
        rustix::process::geteuid().is_root().then_some(Jail::Nobody)
    }

    /// The command will be able to read its `workspace`, and to write in its `folder`.
    pub fn lock(
        &self,
        command: &mut Command,
        workspace: &Path,
        folder: &Path,
        streams: &[File],
    ) -> Result<()> {
        let kept =
            env::vars_os().filter(|(name, _)| KEPT_VARIABLES.iter().any(|kept| name == kept));
        command
            .env_clear()
            .envs(kept)
            .env("HOME", folder)
            .env("TMPDIR", folder);
        let mut rules = match self {
            Jail::Landlock(secrets) => {
                let mut readable = readable(command.get_program().as_ref(), secrets);
                readable.push(workspace.into());
                Some(rules(&readable, folder, streams)?)
            }
            Jail::Nobody => {
                for entry in WalkDir::new(folder) {
                    lchown(entry?.path(), Some(NOBODY), None)?;
                }
                for file in streams {
                    fchown(file, Some(NOBODY), None)?;
                }
                command.uid(NOBODY).gid(NOBODY);
                None
            }
        };

        let filter = no_sockets()?;
        let confine = move || confine_this_process(rules.take(), &filter);
        // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(confine) };
        Ok(())
    }
}

/// Runs in the new process, just before it becomes the stranger's program.
fn confine_this_process(rules: Option<RulesetCreated>, filter: &BpfProgram) -> io::Result<()> {
    let (current, maximum) = (Some(LARGEST_FILE), Some(LARGEST_FILE));
    setrlimit(Resource::Fsize, Rlimit { current, maximum })?;
    let Some(rules) = rules else {
        // A container without Landlock may lack seccomp too.
        let _ = seccompiler::apply_filter(filter);
        return Ok(());
    };
    rules
        .restrict_self()
        .map_err(|_| io::Error::last_os_error())?;
    // The teacher may be root, whose powers reach past files.
    let none = CapabilitySet::empty();
    let no_powers = CapabilitySets {
        effective: none,
        permitted: none,
        inheritable: none,
    };
    set_capabilities(None, no_powers)?;
    seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
}

fn rules(readable: &[PathBuf], folder: &Path, streams: &[File]) -> Result<RulesetCreated> {
    // An older kernel enforces as much of this as it knows.
    let abi = ABI::V6;
    let writable = DEVICES.iter().map(Path::new).chain([folder]);
    let mut rules = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(abi)))?;
    // Many programs open their own streams again, as `/dev/stdin`.
    for stream in streams {
        rules = rules.add_rule(PathBeneath::new(stream, AccessFs::from_file(abi)))?;
    }
    Ok(rules)
}

/// The system, and the toolchains of `program` and of the linker, without the secrets.
fn readable(program: &Path, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
    let linker = which::which("cc").unwrap_or_default();
    for tool in [program, &linker] {
        waiting.extend(toolchain_of(tool));
        waiting.extend(toolchain_of(&tool.canonicalize().unwrap_or_default()));
    }

    // Landlock can only allow. So a folder that holds a secret is allowed entry by entry.
    let mut readable = Vec::new();
    while let Some(path) = waiting.pop() {
        let Ok(real) = path.canonicalize() else {
            continue;
        };
        if !secrets.iter().any(|secret| secret.starts_with(&real)) {
            readable.push(real);
        } else if !secrets.contains(&real) {
            waiting.extend(entries(&real).filter(|entry| !entry.is_symlink()));
        }
    }
    readable
}

/// The folders that an installed program needs, if it is in a `bin`.
fn toolchain_of(tool: &Path) -> Vec<PathBuf> {
    let Some(bin) = tool.parent().filter(|folder| folder.ends_with("bin")) else {
        return Vec::new();
    };
    let for_this_machine = format!("{}-", env::consts::ARCH);
    let belongs = |entry: &PathBuf| {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        TOOLCHAIN.contains(&&*name) || name.starts_with(&for_this_machine)
    };
    entries(&bin.join("..")).filter(belongs).collect()
}

fn no_sockets() -> Result<BpfProgram> {
    // A ring can open sockets too, and Landlock before Linux 6.2 overlooks `truncate`.
    let calls = [
        libc::SYS_socket,
        libc::SYS_io_uring_setup,
        libc::SYS_truncate,
    ];
    // On x86-64 each call has a second number, with this bit set.
    let calls = calls
        .into_iter()
        .flat_map(|call| [call, call | 0x4000_0000]);
    let refused = calls.map(|call| (call as _, Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let machine = env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(refused, SeccompAction::Allow, refusal, machine)?;
    Ok(filter.try_into()?)
}
