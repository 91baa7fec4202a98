//! Lets one game see whether another is still running.
//!
//! A game cannot say that it has crashed. So it holds on to something that the system takes back
//! when a process ends, however it ends. `#[cfg]` picks the version for the system at hand.

/// On Unix it is a socket. It looks like a file, but can only be connected to while it is held.
/// Nothing is ever sent through it.
#[cfg(unix)]
pub mod sign {
    use std::io;
    use std::os::unix::net::UnixDatagram;
    use std::path::Path;

    pub type Sign = UnixDatagram;

    pub fn hold(path: &Path) -> io::Result<Sign> {
        UnixDatagram::bind(path)
    }

    pub fn is_held(path: &Path) -> bool {
        match UnixDatagram::unbound().and_then(|socket| socket.connect(path)) {
            Ok(()) => true,
            // Another user's game is none of our business, running or not.
            Err(cause) => cause.kind() == io::ErrorKind::PermissionDenied,
        }
    }
}

/// On Windows it is a file, opened so that nobody else can open it.
#[cfg(not(unix))]
pub mod sign {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    pub type Sign = File;

    pub fn hold(path: &Path) -> io::Result<Sign> {
        let mut options = OpenOptions::new();
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
        options.write(true).create_new(true).open(path)
    }

    pub fn is_held(path: &Path) -> bool {
        File::open(path).is_err_and(|cause| cause.kind() != io::ErrorKind::NotFound)
    }
}
