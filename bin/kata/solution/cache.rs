//! Keeps built programs in the user's cache folder.
//!
//! An entry is named by a hash of all that its build could see: the bytes of the project, the
//! compiler, and this tool. No source's time of change is ever trusted, so it cannot be stale.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::Result;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::project::{Built, Project};
use crate::files::{self, listing};

const MOST_BYTES: u64 = 512 << 20;
const MOST_ENTRIES: usize = 100;
/// In an entry, what its build said.
const RECORD: &str = "built.json";
/// Variables that change what a compiler does.
const SETTINGS: [&str; 6] = [
    "JAVA_HOME",
    "RUSTFLAGS",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// `None` if there is nowhere to write. Everything then works, only more slowly.
    pub fn open() -> Option<Cache> {
        let chosen = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .filter(|path| path.is_absolute());
        let folder = chosen
            .or_else(dirs::cache_dir)?
            .join("game-katas")
            .join("builds");
        fs::create_dir_all(&folder).ok()?;
        tempfile::tempfile_in(&folder)
            .ok()?
            .write_all(&[1; 1 << 16])
            .ok()?;
        Some(Cache { folder })
    }

    /// Gives what the build said, and the folder that holds it. Only a success is kept.
    pub fn get_or_build(
        &self,
        project: &Project,
        tool: &Path,
        build_in: impl Fn(&Path) -> Result<Built>,
    ) -> Result<(Built, PathBuf)> {
        let entry = self.entry(project, tool);
        if let Some(built) = self.get(&entry) {
            return Ok((built, entry));
        }
        let draft = TempDir::with_prefix_in("draft-", &self.folder)?;
        let built = build_in(draft.path())?;
        if !built.succeeded {
            return Ok((built, entry));
        }
        files::write(&draft.path().join(RECORD), serde_json::to_vec(&built)?)?;
        // If another `kata` got there first, the draft is used where it is.
        let draft = draft.keep();
        let place = if fs::rename(&draft, &entry).is_ok() {
            entry
        } else {
            draft
        };
        self.trim(&place, MOST_BYTES, MOST_ENTRIES);
        Ok((built, place))
    }

    /// Where the entry for this build is, or would be.
    fn entry(&self, project: &Project, tool: &Path) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        (&project.files, &project.main, &project.named).hash(&mut hasher);
        SETTINGS.map(env::var_os).hash(&mut hasher);
        for program in [tool, &env::current_exe().unwrap_or_default()] {
            let version = fs::metadata(program).map(|file| (file.len(), file.modified().ok()));
            (program, version.ok()).hash(&mut hasher);
        }
        self.folder.join(format!("{:016x}", hasher.finish()))
    }

    fn get(&self, entry: &Path) -> Option<Built> {
        let built = serde_json::from_slice(&fs::read(entry.join(RECORD)).ok()?).ok()?;
        // Making and removing a file marks the folder as just used.
        let _ = tempfile::NamedTempFile::new_in(entry);
        Some(built)
    }

    /// Removes the entries that were used longest ago.
    fn trim(&self, in_use: &Path, most_bytes: u64, most_entries: usize) {
        let mut entries: Vec<PathBuf> = listing::entries(&self.folder).collect();
        let used = |entry: &Path| {
            fs::metadata(entry)
                .and_then(|it| it.modified())
                .unwrap_or(SystemTime::UNIX_EPOCH)
        };
        entries.sort_by_cached_key(|entry| (entry != in_use, Reverse(used(entry))));

        let mut bytes = 0;
        for (number, entry) in entries.iter().enumerate() {
            let files = WalkDir::new(entry).into_iter().flatten();
            bytes += files
                .flat_map(|file| file.metadata())
                .map(|file| file.len())
                .sum::<u64>();
            if number > 0 && (bytes > most_bytes || number >= most_entries) {
                // The record goes first, so that half an entry is never taken for a whole one.
                let _ = fs::remove_file(entry.join(RECORD));
                let _ = fs::remove_dir_all(entry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().into(),
        };
        let entry = |name: &str| folder.path().join(name);
        for name in ["a", "b", "c", "d"] {
            let record = serde_json::to_vec(&Built::default()).unwrap();
            files::write(&entry(name).join(RECORD), record).unwrap();
            files::write(&entry(name).join("solution"), vec![0; 100_000]).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let left = || ["a", "b", "c", "d"].map(|name| entry(name).exists());

        assert!(cache.get(&entry("a")).is_some());
        cache.trim(&entry("d"), u64::MAX, 3);
        assert_eq!(left(), [true, false, true, true]);
        cache.trim(&entry("d"), 250_000, 3);
        assert_eq!(left(), [true, false, false, true]);
    }
}
