//! Notices when files change, by checking them again and again (polling).
//!
//! The operating system can also send an event for each change. But it sends no events for a
//! network drive, or for a Windows folder that is used from Linux (WSL). The events also stop when
//! a folder is replaced. Polling works everywhere, and it follows symbolic links too.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use walkdir::WalkDir;

use super::listing;

const SHORTEST_PAUSE: Duration = Duration::from_millis(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// How wrong a file's modification time can be. Some disks round that time to two seconds, and we
/// add one second to be safe.
const FILE_TIME_PRECISION: Duration = Duration::from_secs(3);

/// Watches files and folders for changes. All of its paths are absolute.
pub struct FileWatcher {
    /// These files are watched, even while they do not exist.
    files: BTreeSet<PathBuf>,
    /// We watch the source files in these folders and in their subfolders.
    source_folders: Vec<PathBuf>,
    /// We watch every file in these folders and in their subfolders.
    data_folders: Vec<PathBuf>,
    is_source: fn(&Path) -> bool,
    /// The last report that the user saw. If the report mentions a file's name, we watch that file
    /// too. The file must be in a source folder, or in the same folder as a watched file.
    report: String,
    seen: BTreeMap<PathBuf, FileVersion>,
    pause: Duration,
}

impl FileWatcher {
    /// `named` is the files and folders that the user named. The source files in the same folder as
    /// a watched file are always watched too.
    pub fn new(
        named: Vec<PathBuf>,
        data_folders: Vec<PathBuf>,
        is_source: fn(&Path) -> bool,
    ) -> FileWatcher {
        let (source_folders, files): (Vec<_>, _) = named.into_iter().partition(|it| it.is_dir());
        let mut watcher = FileWatcher {
            files: files.into_iter().collect(),
            source_folders,
            data_folders,
            is_source,
            report: String::new(),
            seen: BTreeMap::new(),
            pause: SHORTEST_PAUSE,
        };
        watcher.seen = watcher.scan();
        watcher
    }

    /// Also watches `files`, and the files whose names are in `report`. For example, if a report
    /// says that a file is missing, then creating that file is a change.
    ///
    /// `read_at` is the time when the caller began to read these files. A newer file is treated as
    /// changed, because the caller may have read its old text.
    pub fn add(&mut self, files: Vec<PathBuf>, report: String, read_at: SystemTime) {
        self.files.extend(files);
        self.report = report;
        for (path, version) in self.scan() {
            if version.changed_at + FILE_TIME_PRECISION < read_at {
                self.seen.entry(path).or_insert(version);
            }
        }
    }

    /// Waits a moment. Then returns the files that were changed, created or removed since the
    /// last call.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        thread::sleep(self.pause);
        let start = Instant::now();
        let now = self.scan();
        // On a slow disk we look less often, so that the computer is not kept busy.
        self.pause = (start.elapsed() * 10).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);

        let is_same = |path: &PathBuf| match (self.seen.get(path), now.get(path)) {
            (Some(old), Some(new)) => old.is_same_as(new),
            _ => false,
        };
        let paths: BTreeSet<&PathBuf> = self.seen.keys().chain(now.keys()).collect();
        let changed = paths.into_iter().filter(|path| !is_same(path));
        let changed = changed.cloned().collect();
        self.seen = now;
        changed
    }

    /// The version of each watched file that exists now.
    fn scan(&mut self) -> BTreeMap<PathBuf, FileVersion> {
        let parents: BTreeSet<&Path> = self.files.iter().filter_map(|it| it.parent()).collect();
        let beside = parents.into_iter().flat_map(listing::entries);
        let below = self.source_folders.iter().flat_map(|it| user_paths_in(it));
        let nearby = beside.filter(|path| is_users_work(path)).chain(below);
        let (sources, mut named): (Vec<_>, Vec<_>) = nearby.partition(|it| (self.is_source)(it));
        named.retain(|path| self.report.contains(&listing::name(path)));
        // Keep watching the files that the report mentions. Otherwise, if the next report did not
        // mention them, we would think that they were deleted.
        self.files.extend(named);

        let data = self.data_folders.iter().flat_map(|it| user_paths_in(it));
        let paths: BTreeSet<PathBuf> = data.chain(sources).chain(self.files.clone()).collect();
        let with_version = |path: PathBuf| FileVersion::read(&path).map(|version| (path, version));
        paths.into_iter().filter_map(with_version).collect()
    }
}

/// Whether the user made this file. Editors and compilers make names such as `.main.py.swp` and
/// `target`.
fn is_users_work(path: &Path) -> bool {
    !path
        .file_name()
        .is_some_and(listing::is_from_tool_or_library)
}

fn user_paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    let own = walk
        .into_iter()
        .filter_entry(|entry| is_users_work(entry.path()));
    own.flatten().map(walkdir::DirEntry::into_path)
}

/// The facts about a file that we compare in order to notice a change.
struct FileVersion {
    size: u64,
    changed_at: SystemTime,
    /// A hash of the content. We calculate it only for a file that changed very recently. A second
    /// change within [`FILE_TIME_PRECISION`] may leave the file's time the same.
    content: Option<u64>,
}

impl FileVersion {
    fn read(path: &Path) -> Option<FileVersion> {
        let file = fs::metadata(path).ok()?;
        let mut version = FileVersion {
            size: 0,
            changed_at: SystemTime::UNIX_EPOCH,
            content: None,
        };
        // For a folder, we only record that it exists.
        if file.is_file() {
            (version.size, version.changed_at) = (file.len(), last_change_time(&file)?);
            if version.changed_at + FILE_TIME_PRECISION > SystemTime::now() {
                let mut hasher = DefaultHasher::new();
                fs::read(path).ok().hash(&mut hasher);
                version.content = Some(hasher.finish());
            }
        }
        Some(version)
    }

    fn is_same_as(&self, other: &FileVersion) -> bool {
        let contents = self.content.zip(other.content);
        (self.size, self.changed_at) == (other.size, other.changed_at)
            && contents.is_none_or(|(old, new)| old == new)
    }
}

/// Returns the time of the file's last change. We use Unix's `ctime` (change time), because a
/// program can set the modification time to an old value, but cannot do that with `ctime`.
#[cfg(unix)]
fn last_change_time(file: &fs::Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let seconds = Duration::from_secs(file.ctime().try_into().unwrap_or(0));
    Some(SystemTime::UNIX_EPOCH + seconds + Duration::from_nanos(file.ctime_nsec() as u64))
}

#[cfg(not(unix))]
fn last_change_time(file: &fs::Metadata) -> Option<SystemTime> {
    file.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    /// Creates the file `hw/src/main.c`, and returns a watcher for the `.c` files in `hw`.
    fn new_watcher(root: &Path) -> FileWatcher {
        files::write(&root.join("hw/src/main.c"), "one").unwrap();
        let is_source = |path: &Path| listing::extension(path) == "c";
        FileWatcher::new(vec![root.join("hw")], Vec::new(), is_source)
    }

    fn changed_names(watcher: &mut FileWatcher) -> Vec<String> {
        let paths = watcher.changes();
        paths.iter().map(|path| listing::name(path)).collect()
    }

    #[test]
    fn a_save_that_keeps_the_size_and_the_time_is_seen() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = new_watcher(root.path());
        let main = root.path().join("hw/src/main.c");
        let time = fs::metadata(&main).unwrap().modified().unwrap();
        fs::write(&main, "two").unwrap();
        let file = fs::File::options().write(true).open(&main).unwrap();
        file.set_modified(time).unwrap();
        assert_eq!(changed_names(&mut watcher), ["main.c"]);
        assert!(changed_names(&mut watcher).is_empty());
    }

    #[test]
    fn other_files_are_ignored_until_a_report_names_them() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = new_watcher(root.path());
        let report = "rules.inc: No such file".to_string();
        watcher.add(Vec::new(), report, SystemTime::now());
        for name in ["notes.txt", ".main.c", "target/made.c", "src/rules.inc"] {
            files::write(&root.path().join("hw").join(name), "").unwrap();
        }
        assert_eq!(changed_names(&mut watcher), ["rules.inc"]);
    }

    #[test]
    fn a_file_that_changed_after_it_was_read_is_a_change() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = new_watcher(root.path());
        let (now, later) = (
            SystemTime::now(),
            SystemTime::now() + 100 * FILE_TIME_PRECISION,
        );
        for (name, read_at, is_a_change) in [("a.inc", now, true), ("b.inc", later, false)] {
            fs::write(root.path().join(name), "").unwrap();
            watcher.add(vec![root.path().join(name)], String::new(), read_at);
            assert_eq!(changed_names(&mut watcher) == [name], is_a_change);
        }
    }
}
