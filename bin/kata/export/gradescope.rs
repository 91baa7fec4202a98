//! A Gradescope autograder: a copy of this program, and the scripts that set it up and run it.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use serde_json::json;
use walkdir::WalkDir;

use crate::files::{self, Content, Files};
use crate::grade::{self, Exam, MarkedWork};
use crate::katas::{handout, starter::Starter, Kata};
use crate::process::{Launch, Runner};
use crate::solution::languages::LANGUAGES;

const SCRIPTS: [(&str, &str); 3] = [
    ("run_autograder", include_str!("run_autograder")),
    ("setup.sh", include_str!("setup.sh")),
    ("start-kata", include_str!("start-kata")),
];

/// The files of the zip. `flags` are the flags of `kata autograde` that set the marks.
pub fn package(kata: &Kata, secret_seed: i64, flags: &str, runner: &Runner) -> Result<Files> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "this package contains the kata program, and Gradescope runs x86-64 Linux. So run this \
        command on x86-64 Linux too: in WSL, or in a container such as \
        `docker run --platform linux/amd64 rust`"
    );
    let mut package = this_program(runner)?;
    package.insert("seed.txt".into(), Content::new(format!("{secret_seed}\n")));

    let name = handout::plain_name(&kata.name);
    for language in LANGUAGES.iter().map(|language| language.extensions[0]) {
        let starter = Starter {
            kata: &name,
            kata_files: &kata.files,
            is_seeded: kata.settings.seeded,
            language,
        };
        package.extend(moved_into(
            &Path::new("starters").join(language),
            starter.sources()?,
        ));
    }
    // The program has the built-in katas inside it. Any other kata must come with it.
    let mut kata_argument = PathBuf::from(&name);
    if !kata.has_generator() {
        kata_argument = handout::folder_of_copy(&name);
        package.extend(moved_into(&kata_argument, kata.files.clone()));
    }
    for (file, template) in SCRIPTS {
        let script = template.replace("{{kata}}", &kata_argument.to_string_lossy());
        package.insert(
            file.into(),
            Content::new(script.replace("{{flags}}", flags)),
        );
    }
    Ok(package)
}

fn moved_into(folder: &Path, files: Files) -> Files {
    let moved = |(path, content)| (folder.join(path), content);
    files.into_iter().map(moved).collect()
}

/// Returns a copy of this program, named `kata`, and its shared libraries in `lib/`. The libraries
/// are included because Gradescope's own C library may be too old.
fn this_program(runner: &Runner) -> Result<Files> {
    let program = env::current_exe()?;
    // With this variable, the system lists the libraries and does not run the program, as `ldd`
    // does. A statically linked program has no libraries, and only prints its version.
    let list = Launch::new(&program).env("LD_TRACE_LOADED_OBJECTS", "1");
    let folder = &runner.workspace;
    let listing = runner.run_tool(&list.arg("--version"), folder, folder)?;

    let mut files = Files::from([("kata".into(), Content::OnDisk(program))]);
    for line in listing.messages().lines() {
        // A line is `NAME => PATH (ADDRESS)`. For the loader, it is `PATH (ADDRESS)`.
        let (library, _address) = line.trim().rsplit_once(" (").unwrap_or_default();
        let (name, path) = library.split_once(" => ").unwrap_or((library, library));
        if path.starts_with('/') {
            let place = Path::new("lib").join(files::listing::name(name.as_ref()));
            files.insert(place, Content::OnDisk(path.into()));
        }
    }
    Ok(files)
}

/// The seed from which the new cases for one submission are generated.
///
/// The same files give the same seed, so handing them in again does not change the mark. But the
/// feedback shows answers, and a student who copies those answers into the program gets new cases.
/// Every name and every byte is hashed, because the answers could be in any file, even a hidden
/// one.
pub fn seed_for(submission: &Path, secret_seed: i64) -> Result<i64> {
    // Another version of Rust may hash differently, but a package always runs the same program.
    let mut hasher = DefaultHasher::new();
    secret_seed.hash(&mut hasher);
    for entry in WalkDir::new(submission).sort_by_file_name() {
        let entry = entry?;
        entry.path().strip_prefix(submission)?.hash(&mut hasher);
        if entry.file_type().is_file() {
            files::read(entry.path())?.hash(&mut hasher);
        }
    }
    Ok(hasher.finish() as i64)
}

/// A `results.json`, with a test for each step.
pub fn results(exam: &Exam<'_>, marked: &Result<MarkedWork>) -> String {
    let results = match marked {
        // Gradescope does not allow an empty score. The student can read the reason and try again.
        Err(error) => {
            let output = format!("This could not be judged: {error:#}");
            json!({ "score": 0, "output": output, "output_format": "text", "tests": [] })
        }
        Ok(marked) => {
            let test = |(at, step): (usize, &grade::StepMark)| {
                let points = 100.0 * exam.shares[at];
                json!({
                    "name": exam.step_name(at),
                    "score": points * step.credit,
                    "max_score": points,
                    "status": if step.credit == 1.0 { "passed" } else { "failed" },
                    "output": step.feedback,
                    "output_format": "text",
                    "visibility": "visible",
                })
            };
            let steps = marked.steps.iter().enumerate();
            let tests = Vec::from_iter(steps.filter(|(at, _)| exam.is_marked(*at)).map(test));
            json!({
                "score": marked.score,
                "output": marked.introduction,
                "output_format": "text",
                "tests": tests,
            })
        }
    };
    format!("{results:#}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_changes_with_the_secret_and_with_any_file_but_not_with_the_place() {
        let seed = |secret: i64, submitted: &[(&str, &str)]| {
            let folder = tempfile::tempdir().unwrap();
            for (name, text) in submitted {
                files::write(&folder.path().join(name), text).unwrap();
            }
            seed_for(folder.path(), secret).unwrap()
        };
        let (main, helper) = (("main.py", "a"), ("lib/b.py", "b"));
        let first = seed(1, &[main, helper]);
        assert_eq!(first, seed(1, &[helper, main]));
        for other in [
            seed(2, &[main, helper]),
            seed(1, &[main, ("lib/b.py", "c")]),
            seed(1, &[main, ("lib/c.py", "b")]),
            seed(1, &[main, helper, (".table", "")]),
        ] {
            assert_ne!(first, other);
        }
    }
}
