//! Finds the main among whatever a student has: a file, several, a folder or a zip.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};

use super::code;
use super::languages::{Language, LANGUAGES};
use crate::files::listing::{self, extension, slashed, some_of};
use crate::files::{self, archive, text};
use crate::process::Runner;

/// Naming one of these means its folder.
const PROJECT_FILES: [&str; 6] = [
    "Cargo.toml",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "package.json",
    "Makefile",
];
/// A main in one of these, or in a test, is the program only if there is no other.
const SIDE_SHOWS: [&str; 5] = ["examples", "benches", "build.rs", "setup.py", "__init__.py"];

/// Whether a file stands for other files.
pub fn is_a_container(file: &Path) -> bool {
    extension(file) == "zip" || PROJECT_FILES.iter().any(|name| file.ends_with(name))
}

/// The files that some paths stand for. Zips are unpacked in the workspace.
pub fn files_of(paths: &[PathBuf], runner: &Runner) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for typed in paths {
        let path = listing::normal(typed)?;
        let way_out = "check the path, or put -- before a command";
        ensure!(
            path.exists(),
            "there is no file {}; {way_out}",
            typed.display()
        );
        match path.parent() {
            _ if path.is_dir() => found.extend(listing::own_files(&path)?),
            Some(folder) if PROJECT_FILES.iter().any(|file| path.ends_with(file)) => {
                found.extend(listing::own_files(folder)?)
            }
            _ => found.push(path),
        }
    }
    // A folder may hold only a zip, and that zip only another.
    for _ in 0..2 {
        if found.iter().all(|path| Language::of(path).is_none()) {
            let (zips, others): (Vec<_>, _) =
                found.into_iter().partition(|path| extension(path) == "zip");
            ensure!(
                zips.len() <= 3,
                "there are {} zips and no source; name one",
                zips.len()
            );
            found = others;
            let place = runner.folder()?.keep();
            for zip in zips {
                let folder = place.join(listing::name(&zip));
                archive::unpack(&zip, &folder, archive::SOLUTION)?;
                found.extend(listing::own_files(&folder)?);
            }
        }
    }
    Ok(found)
}

pub fn main_among(found: &[PathBuf], kata: &str) -> Result<(PathBuf, &'static Language)> {
    let mut sources = BTreeMap::new();
    for path in found {
        if let Some(language) = Language::of(path) {
            sources.insert(path, (language, text::decode(&files::read(path)?)));
        }
    }
    let folder = listing::common_folder(found);
    let shown = |path: &Path| slashed(path.strip_prefix(&folder).unwrap_or(path));
    if sources.is_empty() {
        let known: Vec<String> = LANGUAGES
            .iter()
            .map(|it| format!(".{}", it.extensions[0]))
            .collect();
        let names: Vec<String> = found.iter().map(|path| shown(path)).collect();
        let there = if names.is_empty() {
            "nothing".to_string()
        } else {
            some_of(&names, 5)
        };
        bail!("found {there}, and no source file ({})", known.join(" "));
    }

    let program = sources
        .iter()
        .filter(|(path, _)| !is_a_side_show(&shown(path)));
    let imported: Vec<_> = program
        .map(|(path, (_, text))| (path, code::imported_words(text)))
        .collect();
    // The lowest rank wins. `false` comes before `true`.
    let rank = |path: &Path| {
        let (relative, stem) = (shown(path).to_lowercase(), listing::stem(path));
        let names = ["main", "__main__", kata, "index"];
        let preferred = names
            .iter()
            .position(|name| stem.eq_ignore_ascii_case(name));
        let is_imported = imported
            .iter()
            .any(|(by, words)| ***by != path && words.contains(stem.as_str()));
        let place = preferred.map(|_| (!relative.contains(kata), relative.matches('/').count()));
        (
            is_a_side_show(&relative),
            preferred.unwrap_or(names.len()),
            is_imported,
            place,
        )
    };
    let mut mains: Vec<&PathBuf> = sources.keys().copied().collect();
    let has_main = |path: &&PathBuf| (sources[path].0.has_main)(&sources[path].1);
    // With no main at all, the compiler says best what is missing.
    let some_have_one = mains.iter().any(has_main);
    if some_have_one {
        mains.retain(has_main);
    }
    let best = mains.iter().map(|path| rank(path)).min();
    mains.retain(|path| Some(rank(path)) == best);

    let names: Vec<String> = mains.iter().map(|path| shown(path)).collect();
    match mains[..] {
        [main] => Ok((main.clone(), sources[main].0)),
        _ if some_have_one => bail!("there are several mains: {}; name one", some_of(&names, 20)),
        _ => bail!("none of these has a main: {}", some_of(&names, 20)),
    }
}

fn is_a_side_show(path: &str) -> bool {
    let path = path.to_lowercase();
    let is_a_test = |word: &str| word.starts_with("test") || word.ends_with("test");
    path.split(['/', '.', '_']).any(is_a_test)
        || path.contains(".config.")
        || path.split('/').any(|part| SIDE_SHOWS.contains(&part))
}
