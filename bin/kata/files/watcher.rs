//! Notices when files change, by checking them again and again (polling).
//!
//! The system can also send an event for each change. But no events arrive from a network drive or
//! from a Windows folder in WSL, and they stop when a folder is replaced. Looking at each file by
//! its path works everywhere, and it follows links too.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use walkdir::WalkDir;

use super::listing;

const SHORTEST_PAUSE: Duration = Duration::from_millis(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Some disks record a file's time only to the nearest two seconds.
const FILE_TIME_PRECISION: Duration = Duration::from_secs(3);

/// Every path here is absolute.
pub struct FileWatcher {
    /// These files are watched, even while they do not exist.
    files: BTreeSet<PathBuf>,
    /// Sources are watched in these folders, and in all folders below them.
    source_folders: Vec<PathBuf>,
    /// Every file is watched in these folders, and in all folders below them.
    data_folders: Vec<PathBuf>,
    is_source: fn(&Path) -> bool,
    /// The text of the last report. A file is watched too if this text has its name, and if it is
    /// beside a watched file or in a source folder.
    report: String,
    seen: BTreeMap<PathBuf, Version>,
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
    fn scan(&mut self) -> BTreeMap<PathBuf, Version> {
        let parents: BTreeSet<&Path> = self.files.iter().filter_map(|it| it.parent()).collect();
        let beside = parents.into_iter().flat_map(listing::entries);
        let below = self.source_folders.iter().flat_map(|it| walk(it));
        let nearby = beside.filter(|path| is_users_work(path)).chain(below);
        let (sources, mut named): (Vec<_>, Vec<_>) = nearby.partition(|it| (self.is_source)(it));
        named.retain(|path| self.report.contains(&listing::name(path)));
        // These files stay watched. Otherwise they would seem to be removed when the report
        // changes.
        self.files.extend(named);

        let data = self.data_folders.iter().flat_map(|it| walk(it));
        let paths: BTreeSet<PathBuf> = data.chain(sources).chain(self.files.clone()).collect();
        let with_version = |path: PathBuf| Version::of(&path).map(|version| (path, version));
        paths.into_iter().filter_map(with_version).collect()
    }
}

/// Whether the user made this file. Editors and compilers make names such as `.main.py.swp` and
/// `target`.
fn is_users_work(path: &Path) -> bool {
    !path.file_name().is_some_and(listing::is_not_users_work)
}

fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    let own = walk
        .into_iter()
        .filter_entry(|entry| is_users_work(entry.path()));
    own.flatten().map(walkdir::DirEntry::into_path)
}

/// The facts about a file that we compare in order to notice a change.
struct Version {
    size: u64,
    changed_at: SystemTime,
    /// A hash of the content. Only a very new file has one, because a second change within
    /// [`FILE_TIME_PRECISION`] may not change the file's time.
    content: Option<u64>,
}

impl Version {
    fn of(path: &Path) -> Option<Version> {
        let file = fs::metadata(path).ok()?;
        let mut version = Version {
            size: 0,
            changed_at: SystemTime::UNIX_EPOCH,
            content: None,
        };
        // For a folder, all that matters is that it exists.
        if file.is_file() {
            (version.size, version.changed_at) = (file.len(), changed_at(&file)?);
            if version.changed_at + FILE_TIME_PRECISION > SystemTime::now() {
                let mut hasher = DefaultHasher::new();
                fs::read(path).ok().hash(&mut hasher);
                version.content = Some(hasher.finish());
            }
        }
        Some(version)
    }

    fn is_same_as(&self, other: &Version) -> bool {
        let contents = self.content.zip(other.content);
        (self.size, self.changed_at) == (other.size, other.changed_at)
            && contents.is_none_or(|(old, new)| old == new)
    }
}

/// Uses Unix's `ctime`, which no program can set. It changes even when `cp -p` keeps the
/// modification time.
#[cfg(unix)]
fn changed_at(file: &fs::Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let seconds = Duration::from_secs(file.ctime().try_into().unwrap_or(0));
    Some(SystemTime::UNIX_EPOCH + seconds + Duration::from_nanos(file.ctime_nsec() as u64))
}

#[cfg(not(unix))]
fn changed_at(file: &fs::Metadata) -> Option<SystemTime> {
    file.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    /// A watcher for the folder `hw`, which has `src/main.c`. Its sources are the `.c` files.
    fn watching(root: &Path) -> FileWatcher {
        files::write(&root.join("hw/src/main.c"), "one").unwrap();
        let is_source = |path: &Path| listing::extension(path) == "c";
        FileWatcher::new(vec![root.join("hw")], Vec::new(), is_source)
    }

    fn changed(watcher: &mut FileWatcher) -> Vec<String> {
        let paths = watcher.changes();
        paths.iter().map(|path| listing::name(path)).collect()
    }

    #[test]
    fn a_save_that_keeps_the_size_and_the_time_is_seen() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = watching(root.path());
        let main = root.path().join("hw/src/main.c");
        let time = fs::metadata(&main).unwrap().modified().unwrap();
        fs::write(&main, "two").unwrap();
        let file = fs::File::options().write(true).open(&main).unwrap();
        file.set_modified(time).unwrap();
        assert_eq!(changed(&mut watcher), ["main.c"]);
        assert!(changed(&mut watcher).is_empty());
    }

    #[test]
    fn other_files_are_ignored_until_a_report_names_them() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = watching(root.path());
        let report = "rules.inc: No such file".to_string();
        watcher.add(Vec::new(), report, SystemTime::now());
        for name in ["notes.txt", ".main.c", "target/made.c", "src/rules.inc"] {
            files::write(&root.path().join("hw").join(name), "").unwrap();
        }
        assert_eq!(changed(&mut watcher), ["rules.inc"]);
    }

    #[test]
    fn a_file_that_changed_after_it_was_read_is_a_change() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = watching(root.path());
        let (now, later) = (
            SystemTime::now(),
            SystemTime::now() + 100 * FILE_TIME_PRECISION,
        );
        for (name, read_at, is_a_change) in [("a.inc", now, true), ("b.inc", later, false)] {
            fs::write(root.path().join(name), "").unwrap();
            watcher.add(vec![root.path().join(name)], String::new(), read_at);
            assert_eq!(changed(&mut watcher) == [name], is_a_change);
        }
    }
}
