//! Information about an old file that saving will replace.
//!
//! Saving replaces the old file with a new file, which must keep the user's settings. So this code
//! first records the letter case of the old file's name, its permissions, and where it points if it
//! is a symbolic link.

use std::fs::{self, OpenOptions, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use crate::owca::store::data::error::with_path;
use crate::owca::store::opening::folder::find_file_path;

#[derive(Debug)]
pub struct TargetFile {
    /// The name that the game uses for the file, such as `user.csv`. The name on the disk may have
    /// other letter case, such as `User.CSV`.
    pub name: &'static str,
    /// The file's real path. For a symbolic link, this is the path that the link points to.
    pub path: PathBuf,
    pub is_linked: bool,
    /// The old file's permissions, or `None` if the file does not exist yet.
    pub permissions: Option<Permissions>,
}

impl TargetFile {
    /// Collects the information about the file `name` in `folder`. Fails if this program is not
    /// allowed to write the file.
    pub fn find(folder: &Path, name: &'static str) -> io::Result<TargetFile> {
        let path = find_file_path(folder, name).map_err(|cause| with_path(folder, cause))?;
        TargetFile::from_path(&path, name).map_err(|cause| with_path(&path, cause))
    }

    fn from_path(path: &Path, name: &'static str) -> io::Result<TargetFile> {
        let mut target = TargetFile {
            name,
            path: path.to_path_buf(),
            is_linked: path.is_symlink(),
            permissions: None,
        };
        if target.is_linked {
            target.path = path.canonicalize()?;
        }
        if path.is_file() {
            let permissions = fs::metadata(path)?.permissions();
            if permissions.readonly() || is_write_denied(path) {
                let kind = io::ErrorKind::PermissionDenied;
                return Err(io::Error::new(kind, "the file is read-only"));
            }
            target.permissions = Some(permissions);
        }
        Ok(target)
    }
}

/// Whether the system forbids us to write this file, for example because another user owns it.
/// Opening the file for writing tests this, and does not change the file.
fn is_write_denied(path: &Path) -> bool {
    let opened = OpenOptions::new().write(true).open(path);
    opened.is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
}
