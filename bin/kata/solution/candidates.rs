//! Lists the *candidates*: the source files in which a student's program could start. The most
//! likely file is first.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{bail, ensure, Result};

use super::languages::{Language, LANGUAGES};
use super::project::Project;
use super::signature::is_a_bundle;
use super::untouched::Starters;
use super::{code, find, gather};
use crate::files::listing::{self, short_list, with_slashes};
use crate::files::{self, text};
use crate::katas::Kata;
use crate::process::Runner;

/// Names of files and folders that only support a project. The real program rarely starts in one of
/// them.
const SUPPORT_FILES: [&str; 5] = ["examples", "benches", "build.rs", "setup.py", "__init__.py"];

pub struct Candidates {
    /// The candidates, with the most likely one first. This list is never empty.
    all: Vec<Candidate>,
    /// The zips that the user gave, including the zips in the folders that the user gave.
    pub zips: Vec<PathBuf>,
    /// The error, if we found source files but could not unpack a zip.
    pub zip_error: Option<String>,
}

/// A source file in which the student's program could start.
pub struct Candidate {
    /// The file's path as the student knows it, such as `src/main.c` or `priest.zip/main.py`.
    pub name: String,
    pub language: &'static Language,
    pub rank: Rank,
    path: PathBuf,
    /// The student's files that this program may need.
    nearby_files: Rc<[PathBuf]>,
}

/// Sorts a student's files, so that the file that is most likely the main file comes first.
/// Rust compares the fields in this order, and `false` is lower than `true`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Whether `kata bundle` made this file from the other files. Those files may be newer.
    is_a_bundle: bool,
    has_no_main: bool,
    is_a_test_or_support_file: bool,
    pub is_an_untouched_starter: bool,
    /// 0 if the file is not in a zip, 1 if it is in a zip, and 2 if it is in a zip inside a zip.
    zip_level: usize,
    /// The position of the file's name in the list of usual names: `main`, `__main__`, the kata's
    /// name, and `index`. Any other name comes last.
    name: usize,
    is_imported: bool,
    /// Whether the file has no clear main function. A script without one may still start a program,
    /// with a line such as `result = main()`.
    is_a_guess: bool,
    /// This field and `depth` are set only for a file with a usual name, such as `main`. So
    /// `main.py` ranks before `old/main.py`, but `ann.py` and `old/bob.py` have the same rank.
    is_outside_the_katas_folder: bool,
    depth: usize,
}

impl Candidates {
    /// Finds the candidates in `paths`, which are files, folders or zips.
    pub fn find(paths: &[PathBuf], kata: &Kata, runner: &Runner) -> Result<Candidates> {
        let found = find::files_of(paths, runner)?;
        let starters = Starters::for_kata(kata)?;
        let (mut all, mut names) = (Vec::new(), Vec::new());
        for (zip_level, paths) in found.levels.iter().enumerate() {
            let level = ZipLevel::read(paths, zip_level)?;
            all.extend(level.candidates(&kata.name.to_lowercase(), &starters));
            let not_zips = paths.iter().filter(|path| !find::is_a_zip(path));
            names.extend(not_zips.map(|path| level.relative_name(path)));
        }
        ensure!(!all.is_empty(), no_source_message(&names));
        all.sort_by(|a, b| a.rank.cmp(&b.rank));
        let zips = found.levels[0].iter().filter(|path| find::is_a_zip(path));
        Ok(Candidates {
            all,
            zips: zips.cloned().collect(),
            zip_error: found.zip_error,
        })
    }

    /// Returns the file in which the program most likely starts. The file may have no main
    /// function, and then the compiler will explain the problem. Returns an error if several files
    /// are equally likely.
    pub fn most_likely_main(&self) -> Result<&Candidate> {
        let first = &self.all[0];
        let equals = self.all.iter().filter(|other| other.rank == first.rank);
        let names: Vec<String> = equals.map(|other| other.name.clone()).collect();
        let list = short_list(&names, 20);
        match names.len() {
            1 => Ok(first),
            _ if first.rank.has_no_main => bail!("none of these files has a main: {list}"),
            _ => bail!("there are several mains: {list}; name one"),
        }
    }

    /// The files that have a main function, or other code that starts a program.
    pub fn programs(&self) -> impl Iterator<Item = &Candidate> {
        self.all.iter().filter(|it| !it.rank.has_no_main)
    }

    /// The names of the programs that a user could have meant instead of `chosen`.
    pub fn other_program_names(&self, chosen: &Candidate) -> Vec<String> {
        let others = self.programs().filter(|other| {
            let is_a_part = other.is_a_module() || is_a_support_file(&other.name);
            other.path != chosen.path && !is_a_part && !other.rank.is_a_bundle
        });
        others.map(|other| other.name.clone()).collect()
    }
}

impl Candidate {
    /// Whether this file looks like a test, an example, an imported module, or the output of
    /// `kata bundle`.
    pub fn is_probably_a_helper(&self) -> bool {
        self.rank.is_a_test_or_support_file || self.rank.is_a_bundle || self.is_a_module()
    }

    fn is_a_module(&self) -> bool {
        self.language.is_a_script && self.rank.is_imported
    }

    /// Reads the files that this program needs.
    pub fn project(&self, runner: &Runner) -> Result<Project> {
        // Files in our temporary folder came from a zip or from a student's submission. We do not
        // trust them, so they must not use files outside that folder.
        let workspace = listing::normalize(&runner.workspace)?;
        let allowed_folder = if self.path.starts_with(&workspace) {
            &workspace
        } else {
            Path::new("")
        };
        gather::gather_project(
            &self.path,
            self.language,
            &self.nearby_files,
            allowed_folder,
        )
    }
}

/// The files at one zip level. Level 0 has the files that are not in a zip, level 1 has the files
/// in a zip, and level 2 has the files in a zip inside a zip.
struct ZipLevel {
    zip_level: usize,
    paths: Rc<[PathBuf]>,
    folder: PathBuf,
    sources: Vec<SourceFile>,
}

struct SourceFile {
    path: PathBuf,
    language: &'static Language,
    text: String,
}

impl ZipLevel {
    fn read(paths: &[PathBuf], zip_level: usize) -> Result<ZipLevel> {
        let mut sources: Vec<SourceFile> = Vec::new();
        // The set removes duplicates. A user may give both a file and the folder that contains it.
        for path in BTreeSet::from_iter(paths) {
            if let Some(language) = Language::from_path(path) {
                sources.push(SourceFile {
                    path: path.clone(),
                    language,
                    text: text::decode(&files::read(path)?),
                });
            }
        }
        Ok(ZipLevel {
            zip_level,
            paths: paths.into(),
            folder: listing::common_folder(paths),
            sources,
        })
    }

    fn relative_name(&self, path: &Path) -> String {
        with_slashes(path.strip_prefix(&self.folder).unwrap_or(path))
    }

    fn candidates(&self, kata: &str, starters: &Starters) -> Vec<Candidate> {
        // An imported file is usually a library. But tests import the real program too, so we
        // ignore the imports in tests.
        let imports: Vec<(&PathBuf, HashSet<&str>)> = (self.sources.iter())
            .filter(|source| !is_a_test_or_support_file(&self.relative_name(&source.path)))
            .map(|source| (&source.path, code::imported_words(&source.text)))
            .collect();
        let usual_names = ["main", "__main__", kata, "index"];

        let candidate = |source: &SourceFile| {
            let (relative, stem) = (
                self.relative_name(&source.path),
                listing::stem(&source.path),
            );
            let name = (usual_names.iter()).position(|usual| stem.eq_ignore_ascii_case(usual));
            let is_imported = (imports.iter())
                .any(|(importer, words)| **importer != source.path && words.contains(&*stem));
            let has_a_clear_main = (source.language.has_main)(&source.text);
            // `result = main()` starts a program, but `TABLE = make_table()` in a module does not.
            let may_start = source.language.is_a_script
                && !is_imported
                && code::assigns_result_of_call(&source.text);
            let rank = Rank {
                is_a_bundle: is_a_bundle(&source.text),
                has_no_main: !has_a_clear_main && !may_start,
                is_a_test_or_support_file: is_a_test_or_support_file(&relative),
                is_an_untouched_starter: self.is_an_untouched_starter(source, starters),
                zip_level: self.zip_level,
                name: name.unwrap_or(usual_names.len()),
                is_imported,
                is_a_guess: !has_a_clear_main,
                is_outside_the_katas_folder: name.is_some()
                    && !relative.to_lowercase().contains(kata),
                depth: name.map_or(0, |_| relative.matches('/').count()),
            };
            Candidate {
                name: self.name_with_its_zip(&source.path).unwrap_or(relative),
                language: source.language,
                rank,
                path: source.path.clone(),
                nearby_files: self.paths.clone(),
            }
        };
        self.sources.iter().map(candidate).collect()
    }

    /// Whether `main` is a part of the unchanged code from `kata new` (the starter). A starter may
    /// have several files, so we check all of them.
    fn is_an_untouched_starter(&self, main: &SourceFile, starters: &Starters) -> bool {
        let others = self.sources.iter().filter(|other| {
            other.path.parent() == main.path.parent()
                && other.language.name == main.language.name
                && starters.contains_file_name(&other.path)
        });
        starters.are_untouched([&*main.text])
            && starters.are_untouched(others.chain([main]).map(|it| &*it.text))
    }

    /// For a file that came from a zip, returns a name such as `priest.zip/main.py`. This works
    /// because we unpack each zip into a folder with the zip's name.
    fn name_with_its_zip(&self, path: &Path) -> Option<String> {
        let zip = path.ancestors().find(|folder| find::is_a_zip(folder));
        let above_the_zip = zip.filter(|_| self.zip_level > 0)?.parent()?;
        path.strip_prefix(above_the_zip).ok().map(with_slashes)
    }
}

fn no_source_message(found: &[String]) -> String {
    let known = LANGUAGES.iter().map(|language| language.extensions[0]);
    let known = Vec::from_iter(known).join(" .");
    let found = if found.is_empty() {
        "nothing".to_string()
    } else {
        short_list(found, 5)
    };
    format!("found {found}, and no source file (.{known})")
}

fn is_a_test_or_support_file(path: &str) -> bool {
    // As in `tests/a.py`, `party_test.c` and `PartyTest.java`, but not in `latest.py`.
    let means_a_test =
        |word: &str| word.to_lowercase().starts_with("test") || word.ends_with("Test");
    path.split(['/', '.', '_']).any(means_a_test) || is_a_support_file(path)
}

fn is_a_support_file(path: &str) -> bool {
    let path = path.to_lowercase();
    path.contains(".config.") || path.split('/').any(|part| SUPPORT_FILES.contains(&part))
}
