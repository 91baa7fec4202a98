//! Zip files. A zip from a stranger may lie about its sizes, or have a name such as `../x` that
//! leads out of its folder. So every file is written through a [`Quota`], which checks both.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::content::Files;
use super::listing::{is_litter, is_not_own, name, slashed};

const MOST_OWN_FILES: usize = 10_000;
/// This includes the libraries in `node_modules`, which easily have more files than the program.
const MOST_FILES: usize = 200_000;
const MOST_MIB: u64 = 256;

/// How much more may be written for one solution.
#[derive(Clone, Copy)]
pub struct Quota {
    own_files: usize,
    files: usize,
    bytes: u64,
}

/// The quota of a solution of which nothing is written yet.
pub const SOLUTION: Quota = Quota {
    own_files: MOST_OWN_FILES,
    files: MOST_FILES,
    bytes: MOST_MIB << 20,
};

impl Quota {
    /// Writes `content` to the file `name` inside `folder`, or makes a folder if `name` ends with
    /// `/`. What tools leave behind, such as `.git`, is skipped and uses none of the quota.
    pub fn write(&mut self, folder: &Path, name: &str, content: impl Read) -> Result<()> {
        let path = enclosed(name).with_context(|| format!("{name} leads out of its folder"))?;
        if path.iter().any(is_litter) {
            return Ok(());
        }
        if !path.iter().any(is_not_own) {
            ensure!(self.own_files > 0, "it has over {MOST_OWN_FILES} entries");
            self.own_files -= 1;
        }
        ensure!(self.files > 0, "it has over {MOST_FILES} entries");
        self.files -= 1;

        let path = folder.join(path);
        let cannot = || format!("cannot write {name}");
        if name.ends_with('/') {
            return fs::create_dir_all(path).with_context(cannot);
        }
        // A link becomes a plain file too, so no later file can be written through it.
        fs::create_dir_all(path.parent().unwrap_or(folder)).with_context(cannot)?;
        let mut file = File::create(path).with_context(cannot)?;
        let size = io::copy(&mut content.take(self.bytes + 1), &mut file).with_context(cannot)?;
        ensure!(size <= self.bytes, "it has over {MOST_MIB} MiB");
        self.bytes -= size;
        Ok(())
    }
}

/// The path, if it stays inside the folder that it starts from.
fn enclosed(name: &str) -> Option<PathBuf> {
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
        // Many programs write UTF-8 without saying so, and PowerShell writes backslashes.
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
        let (name, bytes) = (slashed(path), content.read()?);
        let runs = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
        let mode = if runs { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
