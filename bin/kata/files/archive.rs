//! Reads and writes zip files. A zip from an unknown person may give false sizes, or have a name
//! such as `../x` that points outside its folder. So every file is written through a [`Quota`],
//! which checks the size and the name.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::content::Files;
use super::listing::{is_from_tool_or_library, is_made_by_a_tool, name, with_slashes};

/// The limit for the files and folders that the student made.
const MAX_USER_FILES: usize = 10_000;
/// The limit for all files, including the libraries in `node_modules`. Those libraries often have
/// more files than the student's own code.
const MAX_FILES: usize = 200_000;
const MAX_MIB: u64 = 256;

/// How many more files and bytes may be written for one solution.
#[derive(Clone, Copy)]
pub struct Quota {
    user_files: usize,
    files: usize,
    bytes: u64,
}

/// How many files and bytes one solution may have in total.
pub const SOLUTION_QUOTA: Quota = Quota {
    user_files: MAX_USER_FILES,
    files: MAX_FILES,
    bytes: MAX_MIB << 20,
};

impl Quota {
    /// Writes `content` to the file `name` inside `folder`, or makes a folder if `name` ends with
    /// `/`. Files made by tools, such as `.git`, are skipped and use none of the quota.
    pub fn write(&mut self, folder: &Path, name: &str, content: impl Read) -> Result<()> {
        let path =
            safe_relative_path(name).with_context(|| format!("{name} leads out of its folder"))?;
        if path.iter().any(is_made_by_a_tool) {
            return Ok(());
        }
        if !path.iter().any(is_from_tool_or_library) {
            ensure!(
                self.user_files > 0,
                "the solution has over {MAX_USER_FILES} entries"
            );
            self.user_files -= 1;
        }
        ensure!(self.files > 0, "the solution has over {MAX_FILES} entries");
        self.files -= 1;

        let path = folder.join(path);
        let cannot_write = || format!("cannot write {name}");
        if name.ends_with('/') {
            return fs::create_dir_all(path).with_context(cannot_write);
        }
        // A symbolic link is written as a plain file. So a later entry cannot use the link to write
        // outside the folder.
        fs::create_dir_all(path.parent().unwrap_or(folder)).with_context(cannot_write)?;
        let mut file = File::create(path).with_context(cannot_write)?;
        let size =
            io::copy(&mut content.take(self.bytes + 1), &mut file).with_context(cannot_write)?;
        ensure!(size <= self.bytes, "the solution has over {MAX_MIB} MiB");
        self.bytes -= size;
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

/// Opens a zip, and gives the name and the index of each entry in it.
pub fn open(path: &Path) -> Result<(Zip, Vec<(String, usize)>)> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Many programs write the names in UTF-8 but do not set the zip's UTF-8 flag. PowerShell
        // writes `\` instead of `/`.
        let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        // Dropbox adds an entry for the top folder itself.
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
        quota.write(folder, &name, zip.by_index(index)?)?;
    }
    Ok(())
}

/// Makes a zip. Scripts and programs in it are marked as executable.
pub fn pack(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        let (name, bytes) = (with_slashes(path), content.read()?);
        let is_executable = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
        let mode = if is_executable { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
