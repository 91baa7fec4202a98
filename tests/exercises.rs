//! The exercises: each has cases that its solution passes, and that the unchanged game and each
//! wrong solution fail.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use tempfile::TempDir;

use crate::support::{files_in, repo, write_files, Files};

fn names() -> Vec<String> {
    let page = fs::read_to_string(repo("docs/exercises.md")).unwrap();
    let headings = page.split("\n## `").skip(1);
    let name = |rest: &str| rest.split('`').next().unwrap().to_string();
    headings.map(name).collect()
}

/// Each file that an exercise's solution changes, with its new text.
fn solution(name: &str) -> Files {
    let diff = fs::read_to_string(repo(&format!("docs/exercises/{name}/solution.diff"))).unwrap();
    apply(&diff, Files::new())
}

/// Each `wrong/MISTAKE.diff` puts one mistake into the solution. Gives its name and its files.
fn wrong_solutions(name: &str) -> Vec<(String, Files)> {
    let diffs = files_in(&repo(&format!("docs/exercises/{name}/wrong")));
    let with_mistake = |diff| apply(&String::from_utf8(diff).unwrap(), solution(name));
    let named = |(mistake, diff)| (mistake, with_mistake(diff));
    diffs.into_iter().map(named).collect()
}

/// Changes `files`, and adds any other file that the diff changes. The diff has no line numbers, and
/// whitespace is ignored in finding its place, so it still applies after most edits nearby.
fn apply(diff: &str, mut files: Files) -> Files {
    for part in format!("\n{diff}").split("\n--- ").skip(1) {
        let mut hunks = part.split("\n@@\n");
        let file = hunks.next().unwrap();
        let bytes = files.remove(file);
        let bytes = bytes.unwrap_or_else(|| fs::read(repo(file)).unwrap());
        let mut text = String::from_utf8(bytes).unwrap();
        for hunk in hunks {
            let side = |other_sign| {
                let lines = hunk.lines().filter(|line| !line.starts_with(other_sign));
                let lines: Vec<&str> = lines.map(|line| line.get(1..).unwrap_or("")).collect();
                lines.join("\n")
            };
            let Some(place) = only_place(&text, &side('+')) else {
                panic!("{file} does not have exactly one place for\n{hunk}");
            };
            text.replace_range(place, side('-').trim());
        }
        files.insert(file.to_string(), text.into_bytes());
    }
    files
}

fn only_place(text: &str, wanted: &str) -> Option<std::ops::Range<usize>> {
    let visible = |text: &str| -> (Vec<usize>, Vec<u8>) {
        let bytes = text.bytes().enumerate();
        bytes.filter(|(_, b)| !b.is_ascii_whitespace()).unzip()
    };
    let ((offsets, text), (_, wanted)) = (visible(text), visible(wanted));
    let mut starts = (0..text.len()).filter(|start| text[*start..].starts_with(&wanted));
    match (starts.next(), starts.next()) {
        (Some(start), None) => Some(offsets[start]..offsets[start + wanted.len() - 1] + 1),
        _ => None,
    }
}

#[test]
fn each_exercise_has_cases_and_its_solutions_still_apply() {
    let names = names();
    let folders = fs::read_dir(repo("docs/exercises")).unwrap();
    assert_eq!(folders.count(), names.len());
    for name in names {
        let files = files_in(&repo(&format!("docs/exercises/{name}")));
        assert!(files.keys().filter(|file| file.ends_with(".in")).count() >= 2);
        assert!(!solution(&name).is_empty());
        assert!(!wrong_solutions(&name).is_empty());
    }
}

/// A copy of the project, in which a test can play the learner.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Checkout {
        let checkout = Checkout(tempfile::tempdir().unwrap());
        for folder in [".cargo", "bin", "cases", "docs", "src", "tests"] {
            write_files(&checkout.path().join(folder), files_in(&repo(folder)));
        }
        checkout.restore([".gitignore", "Cargo.toml", "Cargo.lock"]);
        checkout
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn restore(&self, files: impl IntoIterator<Item = impl AsRef<str>>) {
        for file in files {
            // `fs::copy` may keep the file's old time, and then Cargo would not see the change.
            let bytes = fs::read(repo(file.as_ref())).unwrap();
            fs::write(self.path().join(file.as_ref()), bytes).unwrap();
        }
    }

    fn run(&self, command: &str) -> Assert {
        let mut words = command.split_whitespace();
        let mut command = assert_cmd::Command::new(words.next().unwrap());
        command.args(words).current_dir(self.path());
        command.env("CARGO_TARGET_DIR", self.path().join("target"));
        command.assert()
    }

    /// Checks an exercise with some files changed, and then undoes the change.
    fn check_with(&self, name: &str, files: &Files) -> Assert {
        write_files(self.path(), files);
        let run = self.run(&format!("cargo exercise {name}"));
        self.restore(files.keys());
        run
    }
}

#[test]
#[ignore = "slow: it builds a game for each solution"]
fn the_checker_accepts_each_solution_and_nothing_less() {
    let checkout = Checkout::new();
    for name in names() {
        let list = checkout.run("cargo exercise");
        list.success().stdout(contains(&name));
        let unsolved = checkout.check_with(&name, &Files::new());
        unsolved.code(1).stdout(contains("FAIL"));
    }
    checkout.run("cargo exercise hold26").code(2);
    for name in names() {
        let solved = checkout.check_with(&name, &solution(&name));
        solved.success().stdout(contains("cases pass"));
        for (mistake, files) in wrong_solutions(&name) {
            let run = checkout.check_with(&name, &files);
            let run = run.append_context("mistake", mistake);
            run.code(1).stdout(contains("FAIL"));
        }
    }

    let built = files_in(&checkout.path().join("target/debug/deps")).into_keys();
    let mut libraries = built.filter(|file| file.ends_with(".rlib"));
    assert!(libraries.all(|file| file.starts_with("libgame_katas-")));
}

#[test]
#[ignore = "needs git, and builds a game"]
fn a_learner_gets_help_after_a_mistake_and_keeps_their_work() {
    let checkout = Checkout::new();
    let first_commit = "git -c user.name=test -c user.email=test@example.invalid commit -m start";
    for command in ["git init", "git add --all", first_commit] {
        checkout.run(command).success();
    }

    let unsolved = checkout.run("cargo exercise heal250");
    unsolved.stdout(contains("Input:\n     1 | 2\n     2 | 50 60\n"));

    write_files(checkout.path(), [("src/priest.rs", "fn broken( {")]);
    let broken = checkout.run("cargo exercise heal250");
    broken.code(2).stderr(contains("does not compile"));
    for name in names() {
        let hint = checkout.run(&format!("cargo exercise {name} --hint"));
        hint.success().stdout(contains("src/"));
    }

    // The learner solves it, and has also run `cargo refresh`, which changed an answer.
    let mut work = solution("heal250");
    work.insert("cases/priest/sample.ans".into(), b"refreshed\n".to_vec());
    write_files(checkout.path(), &work);
    let page = fs::read_to_string(repo("docs/exercises.md")).unwrap();
    let stash = page.lines().find(|line| line.starts_with("git stash push"));
    let solved = checkout.run("cargo exercise heal250");
    solved.success().stdout(contains(stash.unwrap()));
    checkout.run(stash.unwrap()).success();
    checkout.run("git status --porcelain").stdout("");
    checkout.run("git stash pop").success();
    for (file, bytes) in work {
        assert!(fs::read(checkout.path().join(file)).unwrap() == bytes);
    }
}
