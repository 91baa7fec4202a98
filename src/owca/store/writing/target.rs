//! The file that a save is about to replace.
//!
//! Saving puts a new file in the old one's place, which would forget whatever the user had set up
//! there. So the old file is looked at first: how its name is spelt, where it leads if it is a
//! link, and who may read and write it.

use std::fs::{self, OpenOptions, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use crate::owca::store::data::error::with_path;
use crate::owca::store::opening::folder::path_of;

#[derive(Debug)]
pub struct Target {
    /// The file's usual name.
    pub name: &'static str,
    /// Where it really is, after following any link.
    pub path: PathBuf,
    pub is_linked: bool,
    /// `None` if there is no such file yet.
    pub permissions: Option<Permissions>,
}

impl Target {
    /// Fails if the file is not to be written.
    pub fn find(folder: &Path, name: &'static str) -> io::Result<Target> {
        let path = path_of(folder, name).map_err(|cause| with_path(folder, cause))?;
        Target::at(&path, name).map_err(|cause| with_path(&path, cause))
    }

    fn at(path: &Path, name: &'static str) -> io::Result<Target> {
        let mut target = Target {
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
            if permissions.readonly() || is_denied(path) {
                let kind = io::ErrorKind::PermissionDenied;
                return Err(io::Error::new(kind, "the file is read-only"));
            }
            target.permissions = Some(permissions);
        }
        Ok(target)
    }
}

/// Somebody else's file may be writable, but not by us. Opening it finds out, and changes nothing.
fn is_denied(path: &Path) -> bool {
    let opened = OpenOptions::new().write(true).open(path);
    opened.is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
}
