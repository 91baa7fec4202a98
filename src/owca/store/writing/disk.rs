//! The disk operations that saving needs. Each operation is a [`DiskStep`], a value that does
//! nothing until `run` is called. So a test can run only the first steps, to simulate a crash.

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
    /// Copies the first path to the second, which is a new file. The permissions are copied too.
    Copy(PathBuf, PathBuf),
    Rename(PathBuf, PathBuf),
    /// Renames a file. It is not an error if the file is missing.
    MoveFile(PathBuf, PathBuf),
    /// Removes a file. It is not an error if the file is missing.
    RemoveFile(PathBuf),
    /// Fails unless this path exists.
    Require(PathBuf),
    /// Waits until the folder's list of files is written to the disk. The system keeps recent
    /// changes in memory at first, and a power failure would lose them.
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
            // Do not use `create_dir_all`, which also creates missing parent folders. The parent
            // here is our lock folder. If another game has taken our lock by renaming that folder,
            // this step must fail.
            DiskStep::MakeFolder(path) => (path, fs::create_dir(path)),
            DiskStep::Write(path, bytes, permissions) => {
                (path, write_new_file(path, bytes, permissions))
            }
            DiskStep::Copy(from, to) => (to, copy_file(from, to)),
            DiskStep::Rename(from, to) => (to, fs::rename(from, to)),
            DiskStep::MoveFile(from, to) => (to, ignore_if_missing(fs::rename(from, to), from)),
            DiskStep::RemoveFile(path) => (path, ignore_if_missing(fs::remove_file(path), path)),
            DiskStep::Require(path) => (path, fs::metadata(path).map(|_| ())),
            DiskStep::Sync(path) => (path, sync_folder(path)),
        };
        result.map_err(|cause| with_path(path, cause))
    }
}

fn write_new_file(path: &Path, bytes: &[u8], permissions: &Option<Permissions>) -> io::Result<()> {
    check_size(bytes.len() as u64)?;
    let mut options = OpenOptions::new();
    if permissions.is_some() || path.ends_with(files::USERS.name) {
        // The file may contain passwords. So create it with the Unix permissions 0o600, which let
        // only its owner read and write it.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut file = options.write(true).create_new(true).open(path)?;
    if let Some(wanted) = permissions {
        // Change the permissions only if they differ. Some disks, such as USB sticks, give all
        // files the same permissions and refuse any change.
        if file.metadata()?.permissions() != *wanted {
            file.set_permissions(wanted.clone())?;
        }
    }
    file.write_all(bytes)?;
    file.sync_all()
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let permissions = fs::metadata(from)?.permissions();
    write_new_file(to, &fs::read(from)?, &Some(permissions))
}

fn ignore_if_missing(result: io::Result<()>, path: &Path) -> io::Result<()> {
    match result {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && !path.exists() => Ok(()),
        result => result,
    }
}

/// Waits until the folder's list of files is written to the disk, and is not only in memory.
fn sync_folder(folder: &Path) -> io::Result<()> {
    // `sync_all` needs an open `File`, but on Windows `File::open` fails for a folder. So do
    // nothing there.
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        // Some file systems do not support `sync_all` on a folder, so ignore that error. An example
        // is a folder that is shared with a virtual machine.
        Err(cause) if cause.kind() == io::ErrorKind::InvalidInput => Ok(()),
        result => result,
    }
}
