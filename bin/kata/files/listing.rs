//! Lists the user's files in a folder, and has small helpers for paths and file names.

use std::borrow::Borrow;
use std::ffi::OsStr;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use walkdir::WalkDir;

const MAX_FILES: usize = 10_000;

/// The names of folders that compilers and other tools create. A student's program can run without
/// these folders.
const TOOL_FOLDERS: [&str; 6] = [
    "__MACOSX",
    "target",
    "__pycache__",
    "CMakeFiles",
    "venv",
    "site-packages",
];

/// Whether this name belongs to a file or folder that a tool created, such as `.git` or `target`.
pub fn is_made_by_a_tool(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || TOOL_FOLDERS.iter().any(|folder| name == *folder)
}

/// Whether to skip this file or folder when we look for the user's source files. We skip what tools
/// created, and also `node_modules`, which contains other people's libraries.
pub fn is_from_tool_or_library(name: &OsStr) -> bool {
    is_made_by_a_tool(name) || name == "node_modules"
}

/// Returns the files in a folder and its subfolders. Skips the files that tools made or installed,
/// such as those in `.git`, `target` and `node_modules`.
pub fn user_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|e| e.depth() == 0 || !is_from_tool_or_library(e.file_name()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // We report every error, except an error about a broken symbolic link. Such a link
            // points to no file, so there is nothing to read.
            Err(error) if !error.path().is_some_and(Path::is_symlink) => {
                return Err(error).context("cannot read the solution");
            }
            _ => {}
        }
        ensure!(
            files.len() <= MAX_FILES,
            "{} has over {MAX_FILES} files; name the solution's own folder",
            folder.display()
        );
    }
    Ok(files)
}

/// Returns the files and folders that are directly in `folder`, and not in its subfolders. Skips
/// anything that cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

/// Returns the file's extension in lower case, because on Windows `MAIN.PY` is the same as
/// `main.py`.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Returns the file's name without its extension. For example, `src/main.c` gives `main`.
pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Returns the last part of the path. For example, `src/main.c` gives `main.c`.
pub fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Returns the path as text, with `/` between its parts. We use `/` even on Windows, which normally
/// uses `\`.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// Measures how far apart two files are. It counts the parts of both paths, without the folders
/// that both start with. So the distance from `src/main.c` to `src/old/add.c` is 1 + 2 = 3.
pub fn distance(first: &Path, second: &Path) -> usize {
    let shared = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    first.iter().count() + second.iter().count() - 2 * shared
}

/// Makes a path absolute and removes each `..`, so that paths can be compared. For example,
/// `/a/b/../c` becomes `/a/c`.
pub fn normalize(path: &Path) -> Result<PathBuf> {
    let mut normal = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    Ok(normal)
}

/// Returns the deepest folder that contains all of `files`. For example, `/hw/src/a.c` and
/// `/hw/lib/b.c` give `/hw`.
pub fn common_folder<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> PathBuf {
    let mut files = files.into_iter();
    let mut folder = files
        .next()
        .and_then(|first| first.parent())
        .unwrap_or(Path::new(""))
        .to_owned();
    for file in files {
        while !file.starts_with(&folder) && folder.pop() {}
    }
    folder
}

/// Joins `names` into a short text for a message, and shows at most `most` of them. For example,
/// seven names with `most = 3` give `a, b, c and 4 more`.
pub fn short_list(names: &[impl Borrow<str>], most: usize) -> String {
    match names.len().saturating_sub(most) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..most].join(", ")),
    }
}
