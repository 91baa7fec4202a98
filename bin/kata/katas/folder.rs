//! Finds the test cases in a folder. If a file is not part of any case, we tell the user in a note.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use walkdir::WalkDir;

use super::case::Case;
use super::input_answer_pairs;
use crate::files::listing::{extension, short_list, with_slashes};
use crate::files::{self, Content, Files};

/// Lists the files in a folder, and follows symbolic links. `Kata::from_folder` explains `exact`.
pub fn read_files(folder: &Path, exact: bool, notes: &mut Vec<String>) -> Result<Files> {
    fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files = Files::new();
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .into_iter();
    let is_system_file =
        |name: &str| name.starts_with("._") || [".git", ".DS_Store", "__MACOSX"].contains(&name);
    for entry in walk.filter_entry(|entry| !is_system_file(&entry.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => {
                let relative = entry.path().strip_prefix(folder)?.to_path_buf();
                // We do not convert the files that the program reads and writes. The case may need
                // exactly these bytes, or a file may not be text.
                let is_raw = exact || is_in_before_or_after_folder(&relative);
                let content = if is_raw {
                    Content::OnDisk
                } else {
                    Content::TextOnDisk
                };
                files.insert(relative, content(entry.into_path()));
            }
            Ok(entry) => notes.push(format!(
                "{} is not used, because it is not a file",
                entry.path().display()
            )),
            Err(error) => notes.push(format!(
                "a file is not used, because it cannot be read: {error}"
            )),
        }
    }
    Ok(files)
}

/// Finds the cases in these files. The case named `sample` comes first. The others are sorted by
/// name. Numbers are sorted by value, so `2` comes before `10`.
pub fn find_cases(files: &Files, notes: &mut Vec<String>) -> Result<Vec<Case>> {
    let paths = files
        .keys()
        .filter(|path| !is_in_before_or_after_folder(path));
    let mut unused: BTreeSet<PathBuf> = files.keys().cloned().collect();
    let mut cases = Vec::new();
    for pair in input_answer_pairs::find_pairs(paths.map(PathBuf::as_path))? {
        let (name, input, answer) = (pair.name, pair.input, pair.answer);
        let path_with = |extension| PathBuf::from(format!("{name}.{extension}"));
        let args = files.get(&path_with("args")).map(Content::text);
        let args = args.transpose()?.unwrap_or_default();
        let case = Case {
            step: 0,
            args: args.split_whitespace().map(String::from).collect(),
            input: files[input].clone(),
            answer: files[answer].clone(),
            files_before: files::files_in_folder(files, &path_with("before")),
            files_after: files::files_in_folder(files, &path_with("after")),
            name: name.clone(),
        };
        let case_files = case.to_files().into_keys();
        let with_files = case_files.filter(|path| is_in_before_or_after_folder(path));
        for path in with_files.chain([input.into(), answer.into(), path_with("args")]) {
            unused.remove(&path);
        }
        cases.push(case);
    }

    let lacks_an_answer =
        |path: &&PathBuf| extension(path) == "in" && !is_in_before_or_after_folder(path);
    if let Some(input) = unused.iter().find(lacks_an_answer) {
        let (input, name) = (with_slashes(input), with_slashes(&input.with_extension("")));
        bail!("{input} has no answer: add {name}.ans or {name}.out, or remove it");
    }

    let describes_the_cases = |path: &Path| {
        ["md", "toml"].contains(&extension(path).as_str()) || path.starts_with("starters")
    };
    let unused: Vec<String> = unused
        .iter()
        .filter(|path| !describes_the_cases(path))
        .map(|path| with_slashes(path))
        .collect();
    if !unused.is_empty() {
        notes.push(format!(
            "these files are not used, because they are not part of a complete case: {}",
            short_list(&unused, 20)
        ));
    }
    cases.sort_by(|a, b| {
        let sample_first = (a.name != "sample").cmp(&(b.name != "sample"));
        sample_first.then_with(|| natord::compare(&a.name, &b.name))
    });
    Ok(cases)
}

/// The folders `NAME.before/` and `NAME.after/` store [`Case::files_before`] and
/// [`Case::files_after`].
fn is_in_before_or_after_folder(path: &Path) -> bool {
    path.ancestors()
        .skip(1)
        .any(|folder| ["before", "after"].contains(&extension(folder).as_str()))
}
