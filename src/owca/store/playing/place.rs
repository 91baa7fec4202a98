//! The location of a saved game: in `data/` under the working folder, or at a path that the player
//! gave.

use std::path::{Component, Path, PathBuf};
use std::{fmt, fs, io};

use crate::owca::rules::limits::is_plain_name;

const DATA_FOLDER: &str = "data";
const DEFAULT_NAME: &str = "data1";
pub const DEFAULT_PATH: &str = "data/data1";
const MAX_NAME_CHARS: usize = 64;

#[derive(Debug, Clone)]
pub struct SavePath {
    working_folder: PathBuf,
    /// The path of the saved game's folder. It is a `String` and not a `PathBuf`, so that it prints
    /// the same on every system.
    path: String,
}

impl SavePath {
    /// Finds the saved game with this name or path. It is an error if the folder is missing, except
    /// for the default name `data1`. If `data1` is missing, the caller starts a new game.
    pub fn find(working_folder: &Path, name: Option<&str>) -> Result<SavePath, String> {
        let name = name.unwrap_or(DEFAULT_NAME);
        let as_path = SavePath {
            working_folder: working_folder.into(),
            path: name.to_string(),
        };
        let in_data = as_path.with_path(&format!("{DATA_FOLDER}/{name}"));
        // `.`, `../friend` and `/home/me/save` are clearly paths, so do not look for them in
        // `data/`.
        let first_part = Path::new(name).components().next();
        let is_name = matches!(first_part, Some(Component::Normal(_)));
        if is_name && in_data.exists()? {
            Ok(in_data)
        } else if as_path.exists()? {
            Ok(as_path)
        } else if name == DEFAULT_NAME {
            Ok(in_data)
        } else {
            let others = describe_saves(&in_data.data_folder());
            Err(format!("there is no save folder \"{name}\"; {others}"))
        }
    }

    /// Returns the location of another saved game. Its `path` is relative to the same working
    /// folder.
    pub fn with_path(&self, path: &str) -> SavePath {
        SavePath {
            working_folder: self.working_folder.clone(),
            path: path.to_string(),
        }
    }

    /// Returns the location `data/NAME`, for a name that the player typed. If the name is not
    /// allowed, the error says why.
    pub fn with_name(&self, name: &str) -> Result<SavePath, String> {
        if !is_plain_name(name, MAX_NAME_CHARS) {
            Err(format!(
                "A save's name is 1-{MAX_NAME_CHARS} of A-Z a-z 0-9 _ -."
            ))
        } else if is_windows_device(name) {
            Err("Windows reserves that name.".to_string())
        } else {
            Ok(self.with_path(&format!("{DATA_FOLDER}/{name}")))
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.working_folder.join(&self.path)
    }

    pub fn data_folder(&self) -> PathBuf {
        self.working_folder.join(DATA_FOLDER)
    }

    /// Whether the folder exists. Returns an error if the system cannot tell, for example without
    /// permission.
    pub fn exists(&self) -> Result<bool, String> {
        is_folder(&self.folder()).map_err(|cause| format!("{self}: {cause}"))
    }

    /// Whether both places are the same existing folder, even if their paths are written
    /// differently.
    pub fn is_same_as(&self, other: &SavePath) -> bool {
        match (self.folder().canonicalize(), other.folder().canonicalize()) {
            (Ok(this), Ok(that)) => this == that,
            _ => false,
        }
    }
}

impl fmt::Display for SavePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.trim_end_matches('/'))
    }
}

/// Like `Path::is_dir`, but returns an error when the answer is unknown. For example, we may have
/// no permission to read the parent folder, or a link may lead to a disk that is not connected.
/// `Path::is_dir` returns `false` in those cases. The game would then start a new world, and the
/// player would think that the saved game is lost.
fn is_folder(path: &Path) -> io::Result<bool> {
    let cause = match fs::metadata(path) {
        Ok(metadata) => return Ok(metadata.is_dir()),
        Err(cause) if path.is_symlink() => return Err(cause),
        Err(cause) => cause,
    };
    let parent_is_folder = match path.parent() {
        Some(parent) if parent != Path::new("") => is_folder(parent)?,
        _ => true,
    };
    if parent_is_folder && cause.kind() != io::ErrorKind::NotFound {
        return Err(cause);
    }
    Ok(false)
}

fn describe_saves(data: &Path) -> String {
    let mut names = Vec::new();
    if let Ok(entries) = fs::read_dir(data) {
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() && !name.starts_with('.') {
                names.push(name);
            }
        }
    }
    if names.is_empty() {
        return format!("{DATA_FOLDER}/ holds no saves, so name none to play the built-in world");
    }
    names.sort();
    format!("{DATA_FOLDER}/ holds {}", names.join(", "))
}

/// Whether Windows uses this name for a device, such as `PRN` for the printer. A folder cannot have
/// such a name.
fn is_windows_device(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    let is_port = port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    is_port || ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str())
}
