//! Reads and writes zip files. A zip from an unknown person may be dangerous. It may say that a
//! huge file is small, or contain a name such as `../x`, which points outside the destination
//! folder. So we write every file with [`Quota::write_entry`], which checks the real size and the
//! name.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::content::Files;
use super::listing::{is_from_tool_or_library, is_made_by_a_tool, name, with_slashes};

/// One solution may have at most this many files and folders that the student made.
const MAX_USER_FILES: usize = 10_000;
/// One solution may have at most this many files and folders, including the JavaScript libraries in
/// `node_modules`. This limit is higher, because those libraries often have more files than the
/// student's own code.
const MAX_FILES: usize = 200_000;
const MAX_MIB: u64 = 256;

/// How many more files and bytes may be written for one solution.
#[derive(Clone, Copy)]
pub struct Quota {
    user_files_left: usize,
    files_left: usize,
    bytes_left: u64,
}

/// How many files and bytes one solution may have in total.
pub const SOLUTION_QUOTA: Quota = Quota {
    user_files_left: MAX_USER_FILES,
    files_left: MAX_FILES,
    bytes_left: MAX_MIB << 20,
};

impl Quota {
    /// Writes `content` to the file `name` inside `folder`, or makes a folder if `name` ends with
    /// `/`. Subtracts the file and its size from this quota, and returns an error if not enough is
    /// left. We skip files that tools made, such as `.git`, so they use none of the quota.
    pub fn write_entry(&mut self, folder: &Path, name: &str, content: impl Read) -> Result<()> {
        let path =
            safe_relative_path(name).with_context(|| format!("{name} leads out of its folder"))?;
        if path.iter().any(is_made_by_a_tool) {
            return Ok(());
        }
        if !path.iter().any(is_from_tool_or_library) {
            ensure!(
                self.user_files_left > 0,
                "the solution has over {MAX_USER_FILES} entries"
            );
            self.user_files_left -= 1;
        }
        ensure!(
            self.files_left > 0,
            "the solution has over {MAX_FILES} entries"
        );
        self.files_left -= 1;

        let path = folder.join(path);
        let cannot_write = || format!("cannot write {name}");
        if name.ends_with('/') {
            return fs::create_dir_all(path).with_context(cannot_write);
        }
        // A zip may contain a symbolic link, but we always create a plain file. A real link could
        // point outside `folder`, and a later file in the zip could then be written through the
        // link.
        fs::create_dir_all(path.parent().unwrap_or(folder)).with_context(cannot_write)?;
        let mut file = File::create(path).with_context(cannot_write)?;
        let size = io::copy(&mut content.take(self.bytes_left + 1), &mut file)
            .with_context(cannot_write)?;
        ensure!(
            size <= self.bytes_left,
            "the solution has over {MAX_MIB} MiB"
        );
        self.bytes_left -= size;
        Ok(())
    }
}

/// Converts `name` to a path. Returns `None` if the path is absolute or contains `..`, because such
/// a path could point outside the destination folder.
fn safe_relative_path(name: &str) -> Option<PathBuf> {
    let parts = Path::new(name)
        .components()
        .filter(|part| *part != Component::CurDir);
    parts
        .map(|part| matches!(part, Component::Normal(_)).then_some(part))
        .collect()
}

pub type Zip = ZipArchive<BufReader<File>>;

/// Opens a zip. Also returns the name and the index of each *entry* (file or folder) in the zip.
pub fn open(path: &Path) -> Result<(Zip, Vec<(String, usize)>)> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // A zip has a flag that says whether a name is in UTF-8. Many programs write UTF-8 but do
        // not set the flag, so we always try UTF-8 first.
        let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        // A zip from Dropbox has an entry `/` for the top folder itself, which we skip. A zip from
        // PowerShell has `\` in its paths, which we change to `/`.
        if name != "/" {
            entries.push((name.replace('\\', "/"), index));
        }
    }
    Ok((zip, entries))
}

pub fn unpack(zip: &Path, folder: &Path, quota: Quota) -> Result<()> {
    unpack_entries(zip, folder, quota).with_context(|| format!("cannot unpack {}", name(zip)))
}

fn unpack_entries(zip: &Path, folder: &Path, mut quota: Quota) -> Result<()> {
    let (mut zip, entries) = open(zip)?;
    fs::create_dir_all(folder)?;
    for (name, index) in entries {
        quota.write_entry(folder, &name, zip.by_index(index)?)?;
    }
    Ok(())
}

pub fn pack(files: &Files) -> Result<Vec<u8>> {
    pack_with(files, CompressionMethod::Deflated)
}

/// Returns the bytes of a zip that contains `files`. We mark a file as executable if it is a script
/// (it starts with `#!`) or a Linux program (it starts with `\x7fELF`).
pub fn pack_with(files: &Files, method: CompressionMethod) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(method);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        let (name, bytes) = (with_slashes(path), content.read()?);
        let is_executable = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
        let mode = if is_executable { 0o755 } else { 0o644 };
        zip.start_file(name, options.unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
