//! Writes files. [`write_with_backup`] and [`unused_folder`] make sure that the user does not lose
//! an existing file.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::content::{read, Files};

/// Writes a file. First creates the file's folder and its parent folders, if they do not exist.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_all(folder: &Path, files: &Files) -> Result<()> {
    for (path, content) in files {
        write(&folder.join(path), content.read()?)?;
    }
    Ok(())
}

/// Writes a file. If the file already had different content, we first save that content in a backup
/// file, such as `main.py.old1`. Returns the path of the backup file, if we made one.
pub fn write_with_backup(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    let old = path.is_file().then(|| read(path)).transpose()?;
    let old = old.filter(|old| old != bytes && !old.is_empty());
    let backup = old.map(|old| save_backup(path, &old)).transpose()?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(backup)
}

fn save_backup(path: &Path, old: &[u8]) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let mut copy = path.as_os_str().to_owned();
        copy.push(format!(".old{number}"));
        let written = File::create_new(&copy).and_then(|mut file| {
            file.write_all(old)?;
            file.sync_all()
        });
        match written {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            result => {
                result.with_context(|| format!("cannot keep a copy of {}", path.display()))?
            }
        }
        return Ok(copy.into());
    }
}

/// Checks that the folder `named` is empty or does not exist yet, so that we can write files there
/// without replacing any. Returns the folder's absolute path.
pub fn unused_folder(named: &Path) -> Result<PathBuf> {
    // The path `new/..` does not exist while the folder `new` does not exist, so it would pass our
    // check. But after we create `new`, the path means the working folder, which may contain files.
    // So we remove such `new/..` pairs before the check.
    let mut folder = PathBuf::new();
    for part in path::absolute(named)?.components() {
        if part == Component::ParentDir && !folder.exists() {
            folder.pop();
        } else {
            folder.push(part);
        }
    }
    let name = named.display();
    let is_empty = match fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        entries => {
            let mut entries = entries.with_context(|| format!("cannot write to {name}"))?;
            entries.next().is_none()
        }
    };
    ensure!(is_empty, "{name} is not empty; name a new folder");
    Ok(folder)
}
