//! Lets one game see whether another is still running.
//!
//! A game cannot report its own crash. So each game keeps a special file open, called the marker.
//! The operating system closes the marker when the game ends in any way. `#[cfg]` selects the code
//! for Unix or for Windows.

/// On Unix the marker is a socket, which looks like a file. A program can connect to the socket
/// only while the game that made it keeps it open. No data is ever sent through it.
#[cfg(unix)]
pub mod marker {
    use std::io;
    use std::os::unix::net::UnixDatagram;
    use std::path::Path;

    pub type Marker = UnixDatagram;

    pub fn create(path: &Path) -> io::Result<Marker> {
        UnixDatagram::bind(path)
    }

    pub fn is_in_use(path: &Path) -> bool {
        match UnixDatagram::unbound().and_then(|socket| socket.connect(path)) {
            Ok(()) => true,
            // "Permission denied" means that the game belongs to another user. Treat that game as
            // running, so that we never offer to recover its unsaved changes.
            Err(cause) => cause.kind() == io::ErrorKind::PermissionDenied,
        }
    }
}

/// On Windows the marker is a file, opened so that no other program can open it.
#[cfg(not(unix))]
pub mod marker {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    pub type Marker = File;

    pub fn create(path: &Path) -> io::Result<Marker> {
        let mut options = OpenOptions::new();
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
        options.write(true).create_new(true).open(path)
    }

    pub fn is_in_use(path: &Path) -> bool {
        File::open(path).is_err_and(|cause| cause.kind() != io::ErrorKind::NotFound)
    }
}
