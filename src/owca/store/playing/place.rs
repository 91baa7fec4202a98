//! Where a save is: in `data/` under the working folder, or at a path that the player gave.

use std::path::{Component, Path, PathBuf};
use std::{fmt, fs, io};

use crate::owca::rules::limits::is_plain_name;

const DATA: &str = "data";
const DEFAULT_NAME: &str = "data1";
pub const DEFAULT_PATH: &str = "data/data1";
const LONGEST_NAME: usize = 64;

#[derive(Debug, Clone)]
pub struct Place {
    working_folder: PathBuf,
    /// Kept as text, with `/`, so that it prints the same on every system.
    path: String,
}

impl Place {
    /// The save to open. Only the default one may be missing: it is then the built-in world.
    pub fn find(working_folder: &Path, name: Option<&str>) -> Result<Place, String> {
        let name = name.unwrap_or(DEFAULT_NAME);
        let as_path = Place {
            working_folder: working_folder.into(),
            path: name.to_string(),
        };
        let in_data = as_path.at(&format!("{DATA}/{name}"));
        // `.`, `../friend` and `/home/me/save` can only be meant as paths.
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

    /// Another place, from the same working folder.
    pub fn at(&self, path: &str) -> Place {
        Place {
            working_folder: self.working_folder.clone(),
            path: path.to_string(),
        }
    }

    /// The place for a name that the player typed, or what is wrong with the name.
    pub fn named(&self, name: &str) -> Result<Place, String> {
        if !is_plain_name(name, LONGEST_NAME) {
            Err(format!(
                "A save's name is 1-{LONGEST_NAME} of A-Z a-z 0-9 _ -."
            ))
        } else if is_windows_device(name) {
            Err("Windows reserves that name.".to_string())
        } else {
            Ok(self.at(&format!("{DATA}/{name}")))
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.working_folder.join(&self.path)
    }

    pub fn data_folder(&self) -> PathBuf {
        self.working_folder.join(DATA)
    }

    /// Fails, with the reason, if it is not possible to find out.
    pub fn exists(&self) -> Result<bool, String> {
        is_folder(&self.folder()).map_err(|cause| format!("{self}: {cause}"))
    }

    /// Whether both are one folder that exists, however their paths are spelt.
    pub fn is_same_as(&self, other: &Place) -> bool {
        match (self.folder().canonicalize(), other.folder().canonicalize()) {
            (Ok(this), Ok(that)) => this == that,
            _ => false,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.trim_end_matches('/'))
    }
}

/// `Path::is_dir` gives `false` for any error. But a save may be inside a folder that we may not
/// enter, or behind a link to a disk that is not plugged in. If the game then started a new world,
/// the player would think that the save is lost. So this gives the error.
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
        return format!("{DATA}/ holds no saves, so name none to play the built-in world");
    }
    names.sort();
    format!("{DATA}/ holds {}", names.join(", "))
}

fn is_windows_device(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    let is_port = port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    is_port || ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str())
}
