//! The few things that a save does to the disk. Each is a value, a [`DiskStep`], that does nothing
//! until it is run. So a test can run some of a save's steps and then stop, as a crash would.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::owca::store::data::error::with_path;
use crate::owca::store::format::files::{self, check_size};

#[derive(Debug)]
pub enum DiskStep<'a> {
    MakeFolder(PathBuf),
    /// Writes a new file, with these permissions if there are any.
    Write(PathBuf, &'a [u8], Option<Permissions>),
    /// Copies a file, with its permissions, to a new one.
    Copy(PathBuf, PathBuf),
    Rename(PathBuf, PathBuf),
    /// Renames a file, unless it is gone already.
    MoveFile(PathBuf, PathBuf),
    /// Removes a file, unless it is gone already.
    RemoveFile(PathBuf),
    /// Fails unless this exists.
    Require(PathBuf),
    /// Waits until a folder's list of files is really on the disk, so that a power cut cannot lose
    /// it.
    Sync(PathBuf),
}

pub fn run_all(steps: &[DiskStep<'_>]) -> io::Result<()> {
    for step in steps {
        step.run()?;
    }
    Ok(())
}

impl DiskStep<'_> {
    pub fn run(&self) -> io::Result<()> {
        let (path, result) = match self {
            // `create_dir_all` would also make the lock's folder again, after another game has
            // broken the lock.
            DiskStep::MakeFolder(path) => (path, fs::create_dir(path)),
            DiskStep::Write(path, bytes, permissions) => (path, write(path, bytes, permissions)),
            DiskStep::Copy(from, to) => (to, copy(from, to)),
            DiskStep::Rename(from, to) => (to, fs::rename(from, to)),
            DiskStep::MoveFile(from, to) => (to, unless_gone(fs::rename(from, to), from)),
            DiskStep::RemoveFile(path) => (path, unless_gone(fs::remove_file(path), path)),
            DiskStep::Require(path) => (path, fs::metadata(path).map(|_| ())),
            DiskStep::Sync(path) => (path, sync(path)),
        };
        result.map_err(|cause| with_path(path, cause))
    }
}

fn write(path: &Path, bytes: &[u8], permissions: &Option<Permissions>) -> io::Result<()> {
    check_size(bytes.len() as u64)?;
    let mut options = OpenOptions::new();
    if permissions.is_some() || path.ends_with(files::USERS.name) {
        // It may hold passwords, so at first only its owner may read it.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut file = options.write(true).create_new(true).open(path)?;
    if let Some(wanted) = permissions {
        // Some disks, such as a USB stick, give all files the same ones and refuse any change.
        if file.metadata()?.permissions() != *wanted {
            file.set_permissions(wanted.clone())?;
        }
    }
    file.write_all(bytes)?;
    file.sync_all()
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let permissions = fs::metadata(from)?.permissions();
    write(to, &fs::read(from)?, &Some(permissions))
}

fn unless_gone(result: io::Result<()>, path: &Path) -> io::Result<()> {
    match result {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && !path.exists() => Ok(()),
        result => result,
    }
}

fn sync(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file.
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        // Some file systems cannot sync a folder, such as one that a virtual machine shares with
        // its host.
        Err(cause) if cause.kind() == io::ErrorKind::InvalidInput => Ok(()),
        result => result,
    }
}
