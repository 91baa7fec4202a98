//! Finds the main among whatever a student has: a file, several, a folder or a zip.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};

use super::code;
use super::languages::{Language, LANGUAGES};
use super::untouched::Starters;
use crate::files::listing::{self, extension, slashed, some_of};
use crate::files::{self, archive, text};
use crate::katas::Kata;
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

/// How unlikely a file is to be the program. Fields are compared from the top down, and `false`
/// comes before `true`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_no_main: bool,
    is_a_side_show: bool,
    is_an_untouched_starter: bool,
    /// Its place among the usual names for a main.
    name: usize,
    is_imported: bool,
    /// These two only part files of one usual name: `ann.py` and `old/bob.py` stay a tie.
    is_outside_the_katas_folder: bool,
    depth: usize,
}

pub fn main_among(found: &[PathBuf], kata: &Kata) -> Result<(PathBuf, &'static Language)> {
    let (starters, kata) = (Starters::of(kata)?, &kata.name.to_lowercase());
    let folder = listing::common_folder(found);
    let shown = |path: &Path| slashed(path.strip_prefix(&folder).unwrap_or(path));
    let mut sources = BTreeMap::new();
    for path in found {
        if let Some(language) = Language::of(path) {
            sources.insert(path, (language, text::decode(&files::read(path)?)));
        }
    }
    let mut imports = Vec::new();
    for (path, (_, text)) in &sources {
        if !is_a_side_show(&shown(path)) {
            imports.push((path, code::imported_words(text)));
        }
    }

    let usual_names = ["main", "__main__", kata, "index"];
    let mut mains: BTreeMap<Rank, Vec<&PathBuf>> = BTreeMap::new();
    for (path, (language, text)) in &sources {
        let (relative, stem) = (shown(path).to_lowercase(), listing::stem(path));
        let name = usual_names
            .iter()
            .position(|it| stem.eq_ignore_ascii_case(it));
        let mut others = imports.iter().filter(|(importer, _)| *importer != path);
        let starter_files = sources.iter().filter(|(other, (its_language, _))| {
            let is_beside = other.parent() == path.parent() && its_language.name == language.name;
            *other == path || is_beside && starters.have_a_file_like(other)
        });
        let rank = Rank {
            is_an_untouched_starter: starters
                .are_untouched(starter_files.map(|(_, (_, text))| text.as_str())),
            has_no_main: !(language.has_main)(text),
            is_a_side_show: is_a_side_show(&relative),
            name: name.unwrap_or(usual_names.len()),
            is_imported: others.any(|(_, words)| words.contains(stem.as_str())),
            is_outside_the_katas_folder: name.is_some() && !relative.contains(kata),
            depth: name.map_or(0, |_| relative.matches('/').count()),
        };
        mains.entry(rank).or_default().push(path);
    }

    let Some((rank, best)) = mains.pop_first() else {
        bail!(no_source(found.iter().map(|path| shown(path)).collect()));
    };
    let names: Vec<String> = best.iter().map(|path| shown(path)).collect();
    match best[..] {
        // If even that has no main, the compiler says best what is missing.
        [main] => Ok((main.clone(), sources[main].0)),
        _ if rank.has_no_main => bail!("none of these has a main: {}", some_of(&names, 20)),
        _ => bail!("there are several mains: {}; name one", some_of(&names, 20)),
    }
}

fn no_source(found: Vec<String>) -> String {
    let known = LANGUAGES.iter().map(|language| language.extensions[0]);
    let known = Vec::from_iter(known).join(" .");
    let found = if found.is_empty() {
        "nothing".to_string()
    } else {
        some_of(&found, 5)
    };
    format!("found {found}, and no source file (.{known})")
}

fn is_a_side_show(path: &str) -> bool {
    let path = path.to_lowercase();
    let is_a_test = |word: &str| word.starts_with("test") || word.ends_with("test");
    path.split(['/', '.', '_']).any(is_a_test)
        || path.contains(".config.")
        || path.split('/').any(|part| SIDE_SHOWS.contains(&part))
}
