//! The content of a file, which may be in memory or on the disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry};

use super::text;

/// A map from each file's relative path to its content.
pub type Files = BTreeMap<PathBuf, Content>;

/// The bytes of one file. A user's cases may be large, so they stay on the disk until they are
/// needed.
#[derive(Clone, Debug)]
pub enum Content {
    InMemory(Cow<'static, [u8]>),
    OnDisk(PathBuf),
    /// A text file, which may use any editor's format. When we read the file, we convert UTF-16 to
    /// UTF-8, and each line end to `\n`.
    TextOnDisk(PathBuf),
}

impl Content {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Content {
        Content::InMemory(bytes.into().into())
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Content::InMemory(bytes) => Cow::Borrowed(bytes),
            Content::OnDisk(path) => read(path)?.into(),
            Content::TextOnDisk(path) => text::normalize(&read(path)?).into(),
        })
    }

    pub fn text(&self) -> Result<String> {
        Ok(text::decode(&self.read()?))
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files of a folder that was embedded in this program when it was compiled.
pub fn embedded_files(folder: &'static Dir<'static>) -> Files {
    let mut files = Files::new();
    let mut entries: Vec<&DirEntry<'_>> = folder.entries().iter().collect();
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        if let (Some(file), Ok(path)) = (entry.as_file(), entry.path().strip_prefix(folder.path()))
        {
            files.insert(path.into(), Content::InMemory(file.contents().into()));
        }
    }
    files
}

/// The files that are in `folder`, with paths that are relative to `folder`.
pub fn files_in_folder(files: &Files, folder: &Path) -> Files {
    let from_folder_on = files.range(folder.to_path_buf()..);
    let relative = |(path, content): (&PathBuf, &Content)| {
        Some((path.strip_prefix(folder).ok()?.into(), content.clone()))
    };
    from_folder_on.map_while(relative).collect()
}
