//! The exercises: each has cases that today's code fails and its kept solution passes.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::{files_in, repo, write_files};

fn names() -> Vec<String> {
    let page = fs::read_to_string(repo("docs/exercises.md")).unwrap();
    let headings = page.split("\n## `").skip(1);
    let name = |rest: &str| rest.split('`').next().unwrap().to_string();
    headings.map(name).collect()
}

/// Each file that a solution changes, and its text afterwards. A solution is a diff without line
/// numbers, and whitespace does not count in finding its place, so it survives most edits nearby.
fn solved(name: &str) -> Vec<(String, String)> {
    let diff = fs::read_to_string(repo(&format!("docs/exercises/{name}/solution.diff"))).unwrap();
    let mut files = Vec::new();
    for part in format!("\n{diff}").split("\n--- ").skip(1) {
        let mut hunks = part.split("\n@@\n");
        let file = hunks.next().unwrap();
        let mut text = fs::read_to_string(repo(file)).unwrap();
        for hunk in hunks {
            let side = |other_sign| {
                let lines = hunk.lines().filter(|line| !line.starts_with(other_sign));
                let lines: Vec<&str> = lines.map(|line| line.get(1..).unwrap_or("")).collect();
                lines.join("\n")
            };
            let Some(place) = only_place(&text, &side('+')) else {
                panic!("{name}: {file} does not have exactly one place for\n{hunk}");
            };
            text.replace_range(place, side('-').trim());
        }
        files.push((file.to_string(), text));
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
fn each_exercise_has_cases_and_a_solution_that_still_applies() {
    let names = names();
    let folders = fs::read_dir(repo("docs/exercises")).unwrap();
    assert_eq!(folders.count(), names.len());
    for name in names {
        let files = files_in(&repo(&format!("docs/exercises/{name}")));
        assert!(files.keys().filter(|file| file.ends_with(".in")).count() >= 2);
        assert!(!solved(&name).is_empty());
    }
}

fn cargo_exercise(copy: &Path, args: &[&str]) -> Assert {
    let mut cargo = assert_cmd::Command::new(env!("CARGO"));
    cargo.arg("exercise").args(args).current_dir(copy);
    cargo.env("CARGO_TARGET_DIR", copy.join("target")).assert()
}

#[test]
#[ignore = "slow: it builds a game for each exercise"]
fn todays_code_fails_each_exercise_and_its_solution_passes() {
    let copy = tempfile::tempdir().unwrap();
    let copy = copy.path();
    for folder in [".cargo", "bin", "cases", "docs", "src", "tests"] {
        write_files(&copy.join(folder), files_in(&repo(folder)));
    }
    let restore = |file: &str| fs::write(copy.join(file), fs::read(repo(file)).unwrap()).unwrap();
    restore("Cargo.toml");
    restore("Cargo.lock");

    for name in names() {
        cargo_exercise(copy, &[]).success().stdout(contains(&name));
        cargo_exercise(copy, &[&name, "--hint"]).success();
        let unsolved = cargo_exercise(copy, &[&name]);
        unsolved.code(1).stdout(contains("FAIL"));
    }
    cargo_exercise(copy, &["hold26"]).code(2);
    for name in names() {
        write_files(copy, solved(&name));
        let run = cargo_exercise(copy, &[&name]);
        run.success().stdout(contains("cases pass"));
        solved(&name).iter().for_each(|(file, _)| restore(file));
    }

    let built = files_in(&copy.join("target/debug/deps")).into_keys();
    let mut libraries = built.filter(|file| file.ends_with(".rlib"));
    assert!(libraries.all(|file| file.starts_with("libgame_katas-")));
}
