//! Files as values, whether they are in memory or on the disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry};

use super::text;

/// Files by their relative path.
pub type Files = BTreeMap<PathBuf, Content>;

/// A user's cases may be large, so they stay on the disk until they are needed.
#[derive(Clone, Debug)]
pub enum Content {
    Held(Cow<'static, [u8]>),
    OnDisk(PathBuf),
    /// Text that any editor may have saved, which is read as plain UTF-8 with LF.
    Typed(PathBuf),
}

impl Content {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Content {
        Content::Held(bytes.into().into())
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Content::Held(bytes) => Cow::Borrowed(bytes),
            Content::OnDisk(path) => read(path)?.into(),
            Content::Typed(path) => text::plain(&read(path)?).into(),
        })
    }

    pub fn text(&self) -> Result<String> {
        Ok(text::decode(&self.read()?))
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A folder that the tool carries inside it.
pub fn carried(folder: &'static Dir<'static>) -> Files {
    let mut files = Files::new();
    let mut entries: Vec<&DirEntry<'_>> = folder.entries().iter().collect();
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        if let (Some(file), Ok(path)) = (entry.as_file(), entry.path().strip_prefix(folder.path()))
        {
            files.insert(path.into(), Content::Held(file.contents().into()));
        }
    }
    files
}

/// The files that are in `folder`, by their paths from there.
pub fn inside(files: &Files, folder: &Path) -> Files {
    let from_there = files.range(folder.to_path_buf()..);
    let relative = |(path, content): (&PathBuf, &Content)| {
        Some((path.strip_prefix(folder).ok()?.into(), content.clone()))
    };
    from_there.map_while(relative).collect()
}
