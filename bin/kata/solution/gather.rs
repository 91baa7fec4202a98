//! Gathers the files that a main may need into a [`Project`].
//!
//! The main may lie in somebody's home folder, so not everything below it is taken: only the
//! sources beside a file that is taken, the folders that the code mentions, and the files that it
//! names between quotes.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::code;
use super::languages::rust::MANIFEST;
use super::languages::Language;
use super::project::Project;
use crate::files::listing::{self, extension, name};
use crate::files::{self, text};

const USUAL_FOLDERS: [&str; 6] = ["src", "source", "include", "inc", "headers", "lib"];
const LARGEST_NEARBY_FILE: u64 = 16 << 20;

/// Nothing outside `fence` is taken. That keeps a stranger's `#include` from fetching any file.
pub fn gather(
    main: &Path,
    language: &Language,
    found: &[PathBuf],
    fence: &Path,
) -> Result<Project> {
    let named: Vec<&PathBuf> = found.iter().filter(|path| language.reads(path)).collect();
    let main_text = text::decode(&files::read(main)?);
    let mut search = Search {
        language,
        fence,
        waiting: named.iter().map(|path| path.to_path_buf()).collect(),
        taken: BTreeMap::new(),
        seen_folders: HashSet::new(),
        closed_folders: Vec::new(),
        words: USUAL_FOLDERS.map(String::from).into(),
    };
    // Climb out of `src/`, and out of the folders of the main's own package.
    let package = code::imported_words(&main_text);
    for folder in main.ancestors().skip(1) {
        search.look_in(folder);
        if !folder.ends_with("src") && !package.contains(name(folder).as_str()) {
            break;
        }
    }
    if extension(main) == "rs" {
        search.waiting.extend(manifests_of(main, fence));
    }
    search.finish()?;

    let base = listing::common_folder(search.taken.keys());
    let relative = |path: &Path| {
        let path = path.strip_prefix(&base).unwrap_or(path);
        match Language::of(path) {
            Some(_) => path.with_extension(extension(path)),
            None => path.into(),
        }
    };
    let mut project = Project {
        main: relative(main),
        named: named.iter().map(|path| relative(path)).collect(),
        ..Project::default()
    };
    for (path, mut bytes) in search.taken {
        let in_copy = relative(&path);
        if language.reads(&path) {
            let plain = text::decode(&bytes).into_bytes();
            // Of the six, only Java minds a byte order mark.
            let forgives = bytes.ends_with(&plain) && extension(&path) != "java";
            if plain != bytes && !forgives || !path.ends_with(&in_copy) {
                project.mended.push(in_copy.clone());
            }
            bytes = plain;
        }
        project.files.insert(in_copy, bytes);
    }
    Ok(Project { base, ..project })
}

/// The manifest of the Cargo project that `main` is a part of, and that of its workspace.
fn manifests_of(main: &Path, fence: &Path) -> Vec<PathBuf> {
    let above = main
        .ancestors()
        .take_while(|folder| folder.starts_with(fence));
    let manifests: Vec<PathBuf> = above
        .map(|folder| folder.join(MANIFEST))
        .filter(|path| path.is_file())
        .collect();
    let says = |path: &Path, words: &str| {
        files::read(path).is_ok_and(|bytes| text::decode(&bytes).contains(words))
    };
    let Some(own) = manifests.first() else {
        return Vec::new();
    };
    let inside = main.strip_prefix(own.with_file_name("")).unwrap_or(main);
    if !inside.starts_with("src") && !says(own, &format!("{}\"", listing::slashed(inside))) {
        return Vec::new();
    }
    let workspace = manifests.iter().find(|path| says(path, "[workspace"));
    [own].into_iter().chain(workspace).cloned().collect()
}

struct Search<'a> {
    language: &'a Language,
    fence: &'a Path,
    waiting: Vec<PathBuf>,
    taken: BTreeMap<PathBuf, Vec<u8>>,
    seen_folders: HashSet<PathBuf>,
    /// These are looked in as soon as some code mentions their name.
    closed_folders: Vec<PathBuf>,
    words: HashSet<String>,
}

impl Search<'_> {
    fn finish(&mut self) -> Result<()> {
        loop {
            while let Some(path) = self.waiting.pop() {
                if path.starts_with(self.fence) && !self.taken.contains_key(&path) {
                    self.take(path)?;
                }
            }
            let is_mentioned = |folder: &PathBuf| self.words.contains(&name(folder));
            let Some(at) = self.closed_folders.iter().position(is_mentioned) else {
                return Ok(());
            };
            let folder = self.closed_folders.swap_remove(at);
            self.look_in(&folder);
        }
    }

    fn take(&mut self, path: PathBuf) -> Result<()> {
        let bytes = files::read(&path)?;
        let folder = path.parent().unwrap_or(&path);
        let is_a_manifest = path.ends_with(MANIFEST);
        if is_a_manifest {
            self.waiting.extend(listing::own_files(folder)?);
        } else if self.language.reads(&path) {
            self.look_in(folder);
        }
        // Data files lead nowhere, but a file that C includes may have any extension.
        if is_a_manifest || self.language.reads(&path) || bytes.starts_with(b"#") {
            let text = text::decode(&bytes);
            self.words
                .extend(code::words(&text).into_iter().map(String::from));
            for quoted in code::quotations(&text) {
                let is_nearby = Path::new(quoted).is_relative();
                let mut quoted = listing::normal(&folder.join(quoted)).unwrap_or_default();
                if is_a_manifest {
                    quoted.push(MANIFEST);
                }
                if (is_nearby || is_a_manifest || self.language.reads(&quoted))
                    && is_small_file(&quoted)
                {
                    self.waiting.push(quoted);
                }
            }
        }
        self.taken.insert(path, bytes);
        Ok(())
    }

    fn look_in(&mut self, folder: &Path) {
        // By its real path, so that a link cannot lead round in a circle.
        let real = folder.canonicalize().unwrap_or_default();
        if !folder.starts_with(self.fence) || !self.seen_folders.insert(real) {
            return;
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| !listing::is_not_own(&entry.file_name())) {
            let path = entry.path();
            if path.is_dir() {
                self.closed_folders.push(path);
            } else if self.language.reads(&path) && is_small_file(&path) {
                self.waiting.push(path);
            }
        }
    }
}

/// A file that only lies nearby is passed over if it is huge or cannot be read.
fn is_small_file(path: &Path) -> bool {
    let is_small =
        fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() < LARGEST_NEARBY_FILE);
    is_small && fs::File::open(path).is_ok()
}
