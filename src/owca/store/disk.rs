//! The few things that a save does to the disk.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{self, check_size};

pub enum Step {
    MakeFolder(PathBuf),
    RemoveFolder(PathBuf),
    Write(PathBuf, Vec<u8>),
    Rename(PathBuf, PathBuf),
    /// Waits until a folder's list of files would survive a power cut.
    Sync(PathBuf),
}

impl Step {
    /// An error names the path, which the system's own message does not.
    pub fn run(&self) -> io::Result<()> {
        let (path, result) = match self {
            Step::MakeFolder(path) => (path, fs::create_dir_all(path)),
            Step::RemoveFolder(path) => (path, fs::remove_dir_all(path)),
            Step::Write(path, text) => (path, write(path, text)),
            Step::Rename(from, to) => (to, fs::rename(from, to)),
            Step::Sync(path) => (path, sync(path)),
        };
        result.map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
    }
}

fn write(path: &Path, text: &[u8]) -> io::Result<()> {
    check_size(text.len() as u64)?;
    let mut options = OpenOptions::new();
    if path.ends_with(files::USERS.name) {
        // It holds passwords, so only its owner may read it.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(text)?;
    file.sync_all()
}

fn sync(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file.
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        // Nor can every file system sync one: a virtual machine's shared folder, for example.
        Err(cause) if cause.kind() == io::ErrorKind::InvalidInput => Ok(()),
        result => result,
    }
}
