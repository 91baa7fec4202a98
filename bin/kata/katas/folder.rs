//! Finds the cases in a folder, however they are named, and names whatever it leaves out.
//!
//! `1.in`, `input/input00.txt` and `t1_in.txt` each have a word that tells their role. An input and
//! an answer belong together if their paths are the same without such words.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use walkdir::WalkDir;

use super::case::Case;
use crate::files::listing::{extension, slashed, some_of};
use crate::files::{self, Content, Files};

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "stdin"];
/// If a case has several answers, the first of these wins.
const ANSWER_WORDS: [&str; 9] = [
    "ans", "answer", "answers", "expected", "exp", "out", "output", "outputs", "stdout",
];

/// A folder's files, following links. Unless `exact`, they are read as text from any system.
pub fn read(folder: &Path, exact: bool, notes: &mut Vec<String>) -> Result<Files> {
    fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files = Files::new();
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .into_iter();
    let is_litter =
        |name: &str| name.starts_with("._") || [".git", ".DS_Store", "__MACOSX"].contains(&name);
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => {
                let relative = entry.path().strip_prefix(folder)?.to_path_buf();
                // A save may be odd on purpose, or not be text at all.
                let is_raw = exact || is_in_case_folder(&relative);
                let content = if is_raw {
                    Content::OnDisk
                } else {
                    Content::Typed
                };
                files.insert(relative, content(entry.into_path()));
            }
            Ok(entry) => notes.push(format!("left out {}: not a file", entry.path().display())),
            Err(error) => notes.push(format!("left out what cannot be read: {error}")),
        }
    }
    Ok(files)
}

/// The cases among some files: the sample first, and then by name, with 2 before 10.
pub fn cases(files: &Files, notes: &mut Vec<String>) -> Result<Vec<Case>> {
    let mut answers: BTreeMap<Vec<String>, Vec<(&PathBuf, Part)>> = BTreeMap::new();
    let mut inputs = Vec::new();
    for path in files.keys().filter(|path| !is_in_case_folder(path)) {
        match Part::of(path) {
            Some(part) if INPUT_WORDS.contains(&part.role.as_str()) => inputs.push((path, part)),
            Some(part) => answers
                .entry(part.key.clone())
                .or_default()
                .push((path, part)),
            None => {}
        }
    }

    let mut unused: BTreeSet<PathBuf> = files.keys().cloned().collect();
    let mut cases = Vec::new();
    for (input, Part { name, key, .. }) in inputs {
        let rank = |part: &Part| ANSWER_WORDS.iter().position(|word| *word == part.role);
        let candidates = answers.get(&key).into_iter().flatten();
        let Some((answer, _)) = candidates.min_by_key(|(_, part)| (part.name != name, rank(part)))
        else {
            let repair = format!("add {name}.ans or {name}.out, or remove it");
            ensure!(
                extension(input) != "in",
                "{} has no answer: {repair}",
                slashed(input)
            );
            continue;
        };
        let beside = |extension| PathBuf::from(format!("{name}.{extension}"));
        let args = files.get(&beside("args")).map(Content::text).transpose()?;
        let case = Case {
            step: 0,
            args: args
                .unwrap_or_default()
                .split_whitespace()
                .map(String::from)
                .collect(),
            input: files[input].clone(),
            answer: files[*answer].clone(),
            before: files::inside(files, &beside("before")),
            after: files::inside(files, &beside("after")),
            name: name.clone(),
        };
        let with_files = case
            .to_files()
            .into_keys()
            .filter(|path| is_in_case_folder(path));
        for path in with_files.chain([input.clone(), (*answer).clone(), beside("args")]) {
            unused.remove(&path);
        }
        cases.push(case);
    }

    let describes_the_cases = |path: &Path| ["md", "toml"].contains(&extension(path).as_str());
    let unused: Vec<String> = unused
        .iter()
        .filter(|path| !describes_the_cases(path))
        .map(|path| slashed(path))
        .collect();
    if !unused.is_empty() {
        notes.push(format!(
            "left out, as no part of a whole case: {}",
            some_of(&unused, 20)
        ));
    }
    cases.sort_by(|a, b| {
        let sample_first = (a.name != "sample").cmp(&(b.name != "sample"));
        sample_first.then_with(|| natord::compare(&a.name, &b.name))
    });
    Ok(cases)
}

/// Whether it is in a `NAME.before/` or a `NAME.after/`.
fn is_in_case_folder(path: &Path) -> bool {
    path.ancestors()
        .skip(1)
        .any(|folder| ["before", "after"].contains(&extension(folder).as_str()))
}

/// A file that is an input or an answer.
struct Part {
    /// Its path without the extensions that say so.
    name: String,
    role: String,
    /// What it shares with the other half of its case.
    key: Vec<String>,
}

impl Part {
    fn of(path: &Path) -> Option<Part> {
        let mut path = path.to_path_buf();
        if ["txt", "dat"].contains(&extension(&path).as_str()) {
            path.set_extension("");
        }
        let extension = extension(&path);
        let not_roles = |text: &str| words(text).into_iter().filter(|word| !is_role(word));
        if is_role(&extension) {
            // The rest of the file's name counts in full: `log-in.in` is not `log-out.in`.
            let name = slashed(&path.with_extension(""));
            let (folder, stem) = name.rsplit_once('/').unwrap_or(("", &name));
            let key = not_roles(folder).chain([stem.to_lowercase()]).collect();
            return Some(Part {
                name,
                role: extension,
                key,
            });
        }
        let name = slashed(&path);
        let role = words(&name).into_iter().rfind(|word| is_role(word))?;
        let key = not_roles(&name).collect();
        let is_data = extension.chars().all(|c| c.is_ascii_digit());
        is_data.then_some(Part { name, role, key })
    }
}

fn is_role(word: &str) -> bool {
    INPUT_WORDS.contains(&word) || ANSWER_WORDS.contains(&word)
}

/// `Input/test_01` has the words `input`, `test` and `01`.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_numeric());
    let runs = letters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}
