//! Confines a stranger's program, and the compiler that builds it, on Linux.
//!
//! Landlock lets a process give up the right to open files, for good and for its children too, and
//! needs no root. A seccomp filter takes away sockets. `docs/teaching.md` says what is left.

#[cfg(target_os = "linux")]
pub use linux::Jail;

/// No other system has a jail, so there is no value of this type.
#[cfg(not(target_os = "linux"))]
#[derive(Clone)]
pub enum Jail {}

#[cfg(not(target_os = "linux"))]
impl Jail {
    pub fn landlock(_secrets: &[std::path::PathBuf]) -> Option<Jail> {
        None
    }

    pub fn nobody() -> Option<Jail> {
        None
    }

    pub fn lock<A, B, C, D>(&self, _: A, _: B, _: C, _: D) -> anyhow::Result<()> {
        match *self {}
    }
}

#[cfg(target_os = "linux")]
mod linux {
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
            trial
                .handle_access(AccessFs::from_all(ABI::V1))
                .ok()?
                .create()
                .ok()?;
            no_sockets().ok()?;
            Some(Jail::Landlock(
                secrets.iter().flat_map(fs::canonicalize).collect(),
            ))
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
                    streams
                        .iter()
                        .try_for_each(|file| fchown(file, Some(NOBODY), None))?;
                    command.uid(NOBODY).gid(NOBODY);
                    None
                }
            };

            let filter = no_sockets()?;
            let confine = move || {
                let largest = Some(LARGEST_FILE);
                setrlimit(
                    Resource::Fsize,
                    Rlimit {
                        current: largest,
                        maximum: largest,
                    },
                )?;
                let Some(rules) = rules.take() else {
                    // Such a container may lack seccomp too.
                    let _ = seccompiler::apply_filter(&filter);
                    return Ok(());
                };
                rules
                    .restrict_self()
                    .map_err(|_| io::Error::last_os_error())?;
                // The teacher may be root, whose powers reach past files.
                let none = CapabilitySet::empty();
                set_capabilities(
                    None,
                    CapabilitySets {
                        effective: none,
                        permitted: none,
                        inheritable: none,
                    },
                )?;
                seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error())
            };
            // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
            unsafe { command.pre_exec(confine) };
            Ok(())
        }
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
        let tools = [Some(program.into()), which::which("cc").ok()]
            .into_iter()
            .flatten();
        for tool in tools.flat_map(|tool: PathBuf| [tool.canonicalize().unwrap_or_default(), tool])
        {
            if let Some(bin) = tool.parent().filter(|folder| folder.ends_with("bin")) {
                let for_this_machine = format!("{}-", env::consts::ARCH);
                waiting.extend(entries(&bin.join("..")).filter(|entry| {
                    let name = entry.file_name().unwrap_or_default().to_string_lossy();
                    TOOLCHAIN.contains(&&*name) || name.starts_with(&for_this_machine)
                }));
            }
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

    fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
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
        let (allow, refuse) = (
            SeccompAction::Allow,
            SeccompAction::Errno(libc::EACCES as u32),
        );
        Ok(
            SeccompFilter::new(refused, allow, refuse, env::consts::ARCH.try_into()?)?
                .try_into()?,
        )
    }
}
