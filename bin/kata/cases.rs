//! A case is `NAME.in` and `NAME.ans`, with perhaps `NAME.args`, `NAME.before/` and `NAME.after/`.
//! The kata's own, a user's folder and generated inputs all become the same [`Case`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Files by their relative path.
pub type Files = BTreeMap<PathBuf, Content>;

#[derive(Clone)]
pub enum Content {
    Held(Cow<'static, [u8]>),
    /// A user's cases may be large, so they are read only when needed.
    OnDisk(PathBuf),
}

impl Content {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Content {
        Content::Held(bytes.into().into())
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Content::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Content::OnDisk(path) => fs::read(path)
                .map(Cow::Owned)
                .with_context(|| cannot_read(path)),
        }
    }

    pub fn text(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read()?).into_owned())
    }

    /// A file to be a program's stdin.
    pub fn open(&self) -> Result<File> {
        match self {
            Content::OnDisk(path) => File::open(path).with_context(|| cannot_read(path)),
            Content::Held(bytes) => {
                let mut file = tempfile::tempfile()?;
                file.write_all(bytes)?;
                file.rewind()?;
                Ok(file)
            }
        }
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn files_in(folder: &Path) -> Result<Files> {
    fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder)?.into(), Content::OnDisk(path));
        }
    }
    Ok(files)
}

/// Writes files under `folder`, making the folders that they need.
pub fn write_files(folder: &Path, files: &Files) -> Result<()> {
    for (path, content) in files {
        let (path, bytes) = (folder.join(path), content.read()?);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

pub struct Case {
    pub name: String,
    pub args: Vec<String>,
    pub input: Content,
    pub answer: Content,
    /// What the working folder holds before the run.
    pub before: Files,
    /// What it must hold afterwards.
    pub after: Files,
}

impl Case {
    /// The cases among some files: the sample first, the extras last, and otherwise by name.
    pub fn all_in(files: &Files) -> Result<Vec<Case>> {
        let is_input = |path: &&PathBuf| {
            let has = |path: &Path, extension: &str| path.extension() == Some(extension.as_ref());
            has(path, "in")
                && !path
                    .ancestors()
                    .any(|up| has(up, "before") || has(up, "after"))
        };
        let inputs = files.keys().filter(is_input);
        let mut cases = inputs
            .map(|input| Case::read(files, input))
            .collect::<Result<Vec<_>>>()?;
        cases.sort_by_cached_key(|case| {
            (case.group() != "sample", case.is_extra(), case.name.clone())
        });
        Ok(cases)
    }

    fn read(files: &Files, input: &Path) -> Result<Case> {
        let name = input.with_extension("").to_string_lossy().into_owned();
        let part = |extension| files.get(&input.with_extension(extension));
        let folder = |extension| {
            let folder = input.with_extension(extension);
            let inside = files.range(folder.clone()..).map_while(|(path, content)| {
                Some((
                    path.strip_prefix(&folder).ok()?.to_path_buf(),
                    content.clone(),
                ))
            });
            inside.collect()
        };
        let args = part("args")
            .map(Content::text)
            .transpose()?
            .unwrap_or_default();
        let no_answer =
            || format!("{name}.in has no answer: add {name}.ans or {name}.out, or remove it");
        Ok(Case {
            args: args
                .trim_start_matches('\u{FEFF}')
                .split_whitespace()
                .map(String::from)
                .collect(),
            input: files[input].clone(),
            answer: part("ans").or(part("out")).with_context(no_answer)?.clone(),
            before: folder("before"),
            after: folder("after"),
            name,
        })
    }

    /// The files that [`Case::all_in`] would read this case from.
    pub fn to_files(&self) -> Files {
        let path = |extension| PathBuf::from(format!("{}.{extension}", self.name));
        let mut files = Files::from([
            (path("in"), self.input.clone()),
            (path("ans"), self.answer.clone()),
        ]);
        if !self.args.is_empty() {
            files.insert(path("args"), Content::new(self.args.join(" ") + "\n"));
        }
        for (folder, inside) in [(path("before"), &self.before), (path("after"), &self.after)] {
            files.extend(
                inside
                    .iter()
                    .map(|(path, content)| (folder.join(path), content.clone())),
            );
        }
        files
    }

    /// The start of the name, such as `basic` or `f08`.
    pub fn group(&self) -> &str {
        match self.name.split_once('-') {
            Some((group, _)) => group,
            None if self.name == "sample" => "sample",
            None => "other",
        }
    }

    /// Whether it tests something that the assignment does not ask for.
    pub fn is_extra(&self) -> bool {
        self.group() == "extra"
    }
}
