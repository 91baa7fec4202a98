//! Lets a game check whether another game (another process of this program) is still running.
//!
//! A game cannot report its own crash. So each game keeps a special file open, called the marker.
//! The operating system closes the marker when the game ends in any way. `#[cfg]` selects the code
//! for Unix or for Windows.

/// The marker is a file that shows that a game is running. On Unix it is a socket: a special file
/// through which programs can talk to each other. A program can connect to the socket only while
/// the game that made it is running. No data is ever sent through it.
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
            // "Permission denied" means that another user of this computer started the game. Treat
            // that game as running, so that we never offer to recover its unsaved changes.
            Err(cause) => cause.kind() == io::ErrorKind::PermissionDenied,
        }
    }
}

/// The marker is a file that shows that a game is running. On Windows, the game opens it in a mode
/// that forbids other programs to open it. So the file can be opened only after the game has ended.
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
