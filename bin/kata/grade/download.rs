//! Reads the files and folders that a teacher gives to `kata grade`. They may be on the disk or
//! inside a zip.
//!
//! We never unpack the whole zip. We extract each student's files when we mark that student, so a
//! damaged or huge file affects no other student.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::files::archive::{self, Quota, Zip};
use crate::files::listing::{self, is_made_by_a_tool, with_slashes};
use crate::files::text;
use crate::solution::languages::Language;

const MAX_CODE_BYTES: u64 = 1 << 20;

/// A file or a folder.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
    location: Location,
}

#[derive(Clone)]
enum Location {
    Disk(PathBuf),
    /// The zip, and the path inside it. The path of a folder ends with `/`.
    Zipped(Arc<ZipReader>, String),
}

struct ZipReader {
    /// Several threads mark students at the same time, but only one thread can read the zip at a
    /// time.
    reader: Mutex<Zip>,
    indexes: BTreeMap<String, usize>,
}

impl Entry {
    pub fn on_disk(path: &Path) -> Entry {
        let name = path.file_name().unwrap_or_default();
        Entry {
            name: text::decode(name.as_encoded_bytes()),
            is_folder: path.is_dir(),
            location: Location::Disk(path.into()),
        }
    }

    /// Opens the folder, zip or source file that the teacher gave. A zip is treated as a folder.
    pub fn open(path: &Path) -> Result<Entry> {
        let cannot_read = || format!("cannot read {}", path.display());
        fs::metadata(path).with_context(cannot_read)?;
        let entry = Entry::on_disk(&listing::normalize(path)?);
        if entry.is_folder || entry.is_code() {
            return Ok(entry);
        }
        let (zip, entries) = archive::open(path)
            .with_context(|| format!("{} is not a folder, a zip or a source file", entry.name))?;
        let without_dot_prefix =
            |(name, index): (String, usize)| (name.trim_start_matches("./").to_string(), index);
        let zip = ZipReader {
            reader: Mutex::new(zip),
            indexes: entries.into_iter().map(without_dot_prefix).collect(),
        };
        Ok(Entry {
            name: listing::stem(path),
            is_folder: true,
            location: Location::Zipped(Arc::new(zip), String::new()),
        })
    }

    pub fn is_in_a_zip(&self) -> bool {
        matches!(self.location, Location::Zipped(..))
    }

    pub fn is_code(&self) -> bool {
        !self.is_folder && Language::from_path(self.name.as_ref()).is_some()
    }

    /// Whether this entry is a folder or a zip.
    pub fn contains_files(&self) -> bool {
        self.is_folder || listing::extension(self.name.as_ref()) == "zip"
    }

    /// Whether this entry is a source file in which a program starts.
    pub fn has_main(&self) -> bool {
        Language::from_path(self.name.as_ref()).is_some_and(|it| (it.has_main)(&self.code()))
    }

    /// Returns the text of this source file. The text is empty if this entry is not a source file,
    /// or cannot be read. [`Entry::copy_to`] reports a read error later.
    pub fn code(&self) -> String {
        let mut bytes = Vec::new();
        let mut read = |file: &mut dyn Read| {
            file.take(MAX_CODE_BYTES).read_to_end(&mut bytes)?;
            Ok(())
        };
        let _ = match &self.location {
            Location::Disk(path) if self.is_code() && path.is_file() => File::open(path)
                .map_err(Into::into)
                .and_then(|mut file| read(&mut file)),
            Location::Zipped(zip, path) if self.is_code() => zip.read(zip.indexes[path], read),
            _ => Ok(()),
        };
        text::decode(&bytes)
    }

    /// The files and folders that are directly in this folder, sorted by name.
    pub fn children(&self) -> Result<Vec<Entry>> {
        let mut children = Vec::new();
        match &self.location {
            Location::Disk(folder) => {
                let cannot_read = || format!("cannot read {}", folder.display());
                for child in fs::read_dir(folder).with_context(cannot_read)? {
                    children.push(Entry::on_disk(&child.with_context(cannot_read)?.path()));
                }
            }
            Location::Zipped(zip, folder) => {
                let paths = zip.entries_in_folder(folder).map(|(path, _)| path);
                let mut first_parts: Vec<&str> = paths
                    .filter_map(|path| path.split_inclusive('/').next())
                    .collect();
                first_parts.dedup();
                children.extend(first_parts.into_iter().map(|part| Entry {
                    name: part.trim_end_matches('/').into(),
                    is_folder: part.ends_with('/'),
                    location: Location::Zipped(zip.clone(), format!("{folder}{part}")),
                }));
            }
        }
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// Copies this file or folder into `folder`. The copy is called `name`.
    pub fn copy_to(&self, folder: &Path, name: &str, quota: &mut Quota) -> Result<()> {
        match &self.location {
            Location::Zipped(zip, path) if self.is_folder => {
                for (inside, index) in zip.entries_in_folder(path) {
                    let name = format!("{name}/{inside}");
                    zip.read(index, |file| quota.write_entry(folder, &name, file))?;
                }
                Ok(())
            }
            Location::Zipped(zip, path) => zip.read(zip.indexes[path], |file| {
                quota.write_entry(folder, name, file)
            }),
            Location::Disk(path) => copy_from_disk(path, folder, name, quota),
        }
    }
}

impl ZipReader {
    /// Lists the zip's entries in `folder` and its subfolders. Each item is a path relative to
    /// `folder`, and the entry's index in the zip.
    fn entries_in_folder<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, usize)> {
        let from_folder_on = self.indexes.range(folder.to_string()..);
        from_folder_on.map_while(move |(path, index)| Some((path.strip_prefix(folder)?, *index)))
    }

    fn read(&self, index: usize, use_file: impl FnOnce(&mut dyn Read) -> Result<()>) -> Result<()> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let mut file = reader.by_index(index)?;
        use_file(&mut file)
    }
}

fn copy_from_disk(from: &Path, folder: &Path, name: &str, quota: &mut Quota) -> Result<()> {
    let real = from.canonicalize()?;
    let walk = WalkDir::new(&real).into_iter();
    for entry in walk.filter_entry(|it| it.depth() == 0 || !is_made_by_a_tool(it.file_name())) {
        let path = entry?.into_path();
        // Skip a symbolic link that points outside this student's files, because it could point to
        // another student's work.
        if path.is_file() && path.canonicalize()?.starts_with(&real) {
            let inside = path.strip_prefix(&real)?.iter();
            let copy: PathBuf = Path::new(name).iter().chain(inside).collect();
            quota.write_entry(folder, &with_slashes(&copy), File::open(path)?)?;
        }
    }
    Ok(())
}
