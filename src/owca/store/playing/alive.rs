//! Lets one game see whether another is still running.
//!
//! A game cannot report that it has crashed. So it keeps a marker open, which the system closes
//! when the process ends in any way. `#[cfg]` chooses the code for the system that it is compiled
//! for.

/// On Unix the marker is a socket. It looks like a file, but connecting to it works only while its
/// game keeps it open. Nothing is ever sent through it.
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
            // The copy of another user's game is never offered, so treat that game as running.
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
