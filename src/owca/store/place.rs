//! Where a save is: in `data/` under the working folder, or at a path that the player gave.

use std::fmt;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::owca::rules::limits::is_plain_name;

const DATA: &str = "data";
const DEFAULT_NAME: &str = "data1";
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
        let at = |path: String| Place {
            working_folder: working_folder.into(),
            path,
        };
        let (in_data, as_path) = (at(format!("{DATA}/{name}")), at(name.to_string()));
        // `.`, `../friend` and `/home/me/save` can only be meant as paths.
        let is_name = matches!(
            Path::new(name).components().next(),
            Some(Component::Normal(_))
        );
        if is_name && in_data.exists() {
            Ok(in_data)
        } else if as_path.exists() {
            Ok(as_path)
        } else if name == DEFAULT_NAME {
            Ok(in_data)
        } else {
            Err(format!(
                "there is no save folder \"{name}\"; {}",
                saves_in(working_folder)
            ))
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
            Ok(Place {
                path: format!("{DATA}/{name}"),
                ..self.clone()
            })
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.working_folder.join(&self.path)
    }

    pub fn exists(&self) -> bool {
        self.folder().is_dir()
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

fn saves_in(working_folder: &Path) -> String {
    let mut names = Vec::new();
    for entry in fs::read_dir(working_folder.join(DATA))
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() && !name.starts_with('.') {
            names.push(name);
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
