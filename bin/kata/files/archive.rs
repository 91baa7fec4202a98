//! Zip files. One that a stranger made may lie about its sizes, or name places outside itself.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::content::Files;
use super::listing::{is_litter, name, slashed};

/// The most that a zip may unpack to. Litter such as `.git` is not unpacked, and does not count.
#[derive(Clone, Copy)]
pub struct Room {
    files: usize,
    mib: u64,
}

pub const SOLUTION: Room = Room {
    files: 10_000,
    mib: 256,
};
pub const CLASS: Room = Room {
    files: 200_000,
    mib: 8192,
};

pub fn unpack(zip: &Path, folder: &Path, room: Room) -> Result<()> {
    unpack_entries(zip, folder, room).with_context(|| format!("cannot unpack {}", name(zip)))
}

fn unpack_entries(zip: &Path, folder: &Path, room: Room) -> Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let (mut files, mut bytes_left) = (0, room.mib << 20);
    fs::create_dir_all(folder)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // Many programs write UTF-8 without saying so, and PowerShell writes backslashes.
        let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let name = name.replace('\\', "/");
        let path = enclosed(&name).with_context(|| format!("{name} leads out of its folder"))?;
        if path.iter().any(is_litter) {
            continue;
        }
        files += 1;
        ensure!(files <= room.files, "it has over {} entries", room.files);

        let path = folder.join(path);
        if name.ends_with('/') {
            fs::create_dir_all(path)?;
            continue;
        }
        // A link becomes a plain file too, so no later entry can be written through it.
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let size = io::copy(&mut entry.take(bytes_left + 1), &mut File::create(path)?)?;
        ensure!(size <= bytes_left, "it holds over {} MiB", room.mib);
        bytes_left -= size;
    }
    Ok(())
}

fn enclosed(name: &str) -> Option<PathBuf> {
    let parts = Path::new(name)
        .components()
        .filter(|part| *part != Component::CurDir);
    parts
        .map(|part| matches!(part, Component::Normal(_)).then_some(part))
        .collect()
}

/// Scripts and programs come out executable.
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
