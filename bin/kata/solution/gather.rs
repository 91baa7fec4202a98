//! Collects the files that a program may need into a [`Project`]. We begin with the *main file*, in
//! which the program starts.
//!
//! The main file may be in somebody's home folder, so we do not take every file and subfolder
//! there. We take the source files in the same folder as a needed file, the folders that the code
//! mentions, and the files whose paths appear in the code's strings.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::code;
use super::languages::rust::MANIFEST;
use super::languages::Language;
use super::project::Project;
use super::signature::is_a_bundle;
use crate::files::listing::{self, extension, name};
use crate::files::{self, text};

/// Folders and files with these names are taken even if no code mentions them.
const ALWAYS_NEEDED_NAMES: &str = "src source include inc headers lib mod __init__ index package";
const MAX_NEARBY_FILE_BYTES: u64 = 16 << 20;

/// Collects the files that `main` may need. Nothing outside `allowed_folder` is read, so a
/// student's `#include` cannot read the teacher's files.
pub fn gather_project(
    main: &Path,
    language: &Language,
    found: &[PathBuf],
    allowed_folder: &Path,
) -> Result<Project> {
    let named: Vec<&PathBuf> = found
        .iter()
        .filter(|path| language.uses_file(path))
        .collect();
    let main_text = text::decode(&files::read(main)?);
    let mut search = FileSearch {
        language,
        allowed_folder,
        needed: named.iter().map(|path| path.to_path_buf()).collect(),
        taken: BTreeMap::new(),
        seen_folders: HashSet::new(),
        nearby: Vec::new(),
        words: ALWAYS_NEEDED_NAMES.split(' ').map(String::from).collect(),
    };
    // Look in the main file's folder. If that folder is `src/`, or the main file names it in an
    // `import` or `package` line, look in the parent folder too, and so on.
    let package = code::imported_words(&main_text);
    for folder in main.ancestors().skip(1) {
        search.scan_folder(folder);
        if !folder.ends_with("src") && !package.contains(name(folder).as_str()) {
            break;
        }
    }
    if extension(main) == "rs" {
        search.needed.extend(manifests_of(main, allowed_folder));
    }
    search.collect_files()?;
    // Skip any file that `kata bundle` made earlier, because it has a second copy of every
    // function.
    (search.taken).retain(|path, bytes| path == main || !is_a_bundle(&text::decode(bytes)));

    let base = listing::common_folder(search.taken.keys());
    let relative = |path: &Path| {
        let path = path.strip_prefix(&base).unwrap_or(path);
        match Language::from_path(path) {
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
        if language.uses_file(&path) {
            let plain = text::decode(&bytes).into_bytes();
            // Every compiler except Java's accepts a UTF-8 byte order mark.
            let is_accepted = bytes.ends_with(&plain) && extension(&path) != "java";
            let is_renamed = !path.ends_with(&in_copy);
            if is_renamed || plain != bytes && !is_accepted {
                project.converted.push(in_copy.clone());
            }
            bytes = plain;
        }
        project.files.insert(in_copy, bytes);
    }
    Ok(Project { base, ..project })
}

/// Finds the `Cargo.toml` of the project that contains `main`. If that project is in a Cargo
/// workspace, it also finds the workspace's `Cargo.toml`.
fn manifests_of(main: &Path, allowed_folder: &Path) -> Vec<PathBuf> {
    let above = main
        .ancestors()
        .take_while(|folder| folder.starts_with(allowed_folder));
    let manifests: Vec<PathBuf> = above
        .map(|folder| folder.join(MANIFEST))
        .filter(|path| path.is_file())
        .collect();
    let file_contains = |path: &Path, words: &str| {
        files::read(path).is_ok_and(|bytes| text::decode(&bytes).contains(words))
    };
    let Some(own) = manifests.first() else {
        return Vec::new();
    };
    let inside = main.strip_prefix(own.with_file_name("")).unwrap_or(main);
    if !inside.starts_with("src")
        && !file_contains(own, &format!("{}\"", listing::with_slashes(inside)))
    {
        return Vec::new();
    }
    let workspace = manifests
        .iter()
        .find(|path| file_contains(path, "[workspace"));
    [own].into_iter().chain(workspace).cloned().collect()
}

struct FileSearch<'a> {
    language: &'a Language,
    allowed_folder: &'a Path,
    /// Files and folders that the program needs. We have not yet checked which other files they
    /// need.
    needed: Vec<PathBuf>,
    taken: BTreeMap<PathBuf, Vec<u8>>,
    seen_folders: HashSet<PathBuf>,
    /// Source files and folders that are in the same folder as a needed file. We move one to
    /// `needed` when some code mentions its name.
    nearby: Vec<PathBuf>,
    words: HashSet<String>,
}

impl FileSearch<'_> {
    fn collect_files(&mut self) -> Result<()> {
        loop {
            while let Some(path) = self.needed.pop() {
                if path.is_dir() {
                    self.scan_folder(&path);
                } else if path.starts_with(self.allowed_folder) && !self.taken.contains_key(&path) {
                    self.take_file(path)?;
                }
            }
            let is_mentioned = |path: &PathBuf| self.words.contains(&listing::stem(path));
            (self.needed, self.nearby) = self.nearby.drain(..).partition(is_mentioned);
            if self.needed.is_empty() {
                break;
            }
        }
        // Take the remaining source files too. A linker may need a file that no code mentions, and
        // a Java class may be in a file with any name.
        for path in self.nearby.drain(..).filter(|path| path.is_file()) {
            self.taken.insert(path.clone(), files::read(&path)?);
        }
        Ok(())
    }

    fn take_file(&mut self, path: PathBuf) -> Result<()> {
        let bytes = files::read(&path)?;
        let folder = path.parent().unwrap_or(&path);
        if path.ends_with(MANIFEST) {
            self.needed.extend(listing::user_files(folder)?);
            let others = quoted_paths(&text::decode(&bytes), folder)
                .into_iter()
                .map(|it| it.join(MANIFEST));
            self.needed
                .extend(others.filter(|manifest| manifest.is_file()));
        // Only code can refer to more files. A file that starts with `#` is treated as code too,
        // because C can include a file with any extension.
        } else if self.language.uses_file(&path) || bytes.starts_with(b"#") {
            self.scan_folder(folder);
            let text = text::decode(&bytes);
            self.words
                .extend(code::words(&text).into_iter().map(String::from));
            let quoted = quoted_paths(&text, folder).into_iter();
            self.needed
                .extend(quoted.filter(|it| !it.ends_with(MANIFEST) && is_small_file(it)));
        }
        self.taken.insert(path, bytes);
        Ok(())
    }

    fn scan_folder(&mut self, folder: &Path) {
        // A folder is remembered by its real path, so that a link cannot cause an endless loop.
        let real = folder.canonicalize().unwrap_or_default();
        if !folder.starts_with(self.allowed_folder) || !self.seen_folders.insert(real) {
            return;
        }
        let is_own = |path: &PathBuf| {
            !path
                .file_name()
                .is_some_and(listing::is_from_tool_or_library)
        };
        for path in listing::entries(folder).filter(is_own) {
            if path.is_dir() || self.language.uses_file(&path) && is_small_file(&path) {
                self.nearby.push(path);
            }
        }
    }
}

/// Treats each string in a source file as a path from `folder`. Most of these paths do not exist.
fn quoted_paths(text: &str, folder: &Path) -> Vec<PathBuf> {
    let paths =
        code::quoted_texts(text).flat_map(|quoted| listing::normalize(&folder.join(quoted)));
    // Skip the system's special files. For example, reading `/dev/stdin` would read this tool's own
    // input.
    paths
        .filter(|path| !path.starts_with("/dev") && !path.starts_with("/proc"))
        .collect()
}

/// Whether this is a readable file that is not huge. Other files are skipped, unless the user asked
/// for them.
fn is_small_file(path: &Path) -> bool {
    let is_small =
        fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() < MAX_NEARBY_FILE_BYTES);
    is_small && fs::File::open(path).is_ok()
}
