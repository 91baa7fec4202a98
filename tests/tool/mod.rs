//! The `kata` tool, run as a user runs it. The tests marked `ignore` are slow or need more than
//! Rust; `.ci/run` installs what they need and runs them.

mod bundle;
mod export;
mod judge;
mod languages;
mod limits;
mod stress;
mod wrong_solutions;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{program, repo, write_files};

/// Runs the tool as if it were installed. `args` is split at spaces.
fn kata(folder: &Path, args: &str) -> Assert {
    let mut command = program("kata", folder);
    command
        .env_remove("CARGO_PKG_NAME")
        .env_remove("CLICOLOR_FORCE")
        .args(args.split_whitespace())
        .assert()
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json(run: &Assert) -> Value {
    serde_json::from_str(&stdout(run))
        .unwrap_or_else(|_| panic!("no JSON in {:?}", run.get_output()))
}

/// The verdicts of a `--json` run, such as `AC WA`.
fn verdicts(run: &Assert) -> String {
    let report = json(run);
    let cases = report["cases"].as_array().unwrap();
    cases
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The tool could not do its job, and says why in one line.
fn refuses(folder: &Path, args: &str, cause: &str) {
    let one_line = is_match("^kata: [^\n]+\n$").unwrap();
    kata(folder, args)
        .code(2)
        .stdout("")
        .stderr(one_line.and(contains(cause)));
}

fn katas() -> Vec<String> {
    let folders = fs::read_dir(repo("cases"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir());
    folders
        .map(|folder| folder.file_name().into_string().unwrap())
        .collect()
}

static ACTOR: LazyLock<PathBuf> = LazyLock::new(|| {
    // A runner that gives each test its own process builds this many times at once.
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("actor{}", env::consts::EXE_SUFFIX);
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2021", "-o"])
        .arg(folder.path().join(&name))
        .arg(repo("tests/solutions/actor.rs"));
    assert!(rustc.status().unwrap().success());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    fs::rename(folder.path().join(&name), &path).unwrap();
    path
});

/// A folder with `./actor.exe`, and the cases `mine/1.in` and so on, whose answers are `ok`.
fn stage(inputs: &[&str]) -> TempDir {
    // A link, because a program that was just copied may still be open for writing in a forked test.
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::hard_link(&*ACTOR, folder.path().join("actor.exe")).unwrap();
    for (number, input) in (1..).zip(inputs) {
        write_files(
            folder.path(),
            [
                (format!("mine/{number}.in"), *input),
                (format!("mine/{number}.ans"), "ok\n"),
            ],
        );
    }
    folder
}

#[test]
fn list_names_each_kata_and_what_to_type_next() {
    let folder = tempfile::tempdir().unwrap();
    let listing = stdout(&kata(folder.path(), "list").success());
    assert!(katas()
        .iter()
        .all(|name| listing.lines().any(|line| line.starts_with(name))));
    kata(folder.path(), "")
        .success()
        .stdout(listing)
        .stdout(contains(" kata show priest\n"));
}

#[test]
fn show_prints_the_statement() {
    for name in katas() {
        let statement = fs::read(repo(&format!("cases/{name}/README.md"))).unwrap();
        kata(&env::temp_dir(), &format!("show {name}"))
            .success()
            .stdout(statement);
    }
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    for args in [
        "show pig",
        "bundle pig",
        "export pig out",
        "judge pig",
        "stress pig a.py",
    ] {
        for name in katas() {
            refuses(&env::temp_dir(), args, &name);
        }
    }
}

#[test]
fn help_and_version_exit_0() {
    kata(&env::temp_dir(), "judge --help")
        .success()
        .stdout(contains("--time-limit"));
    kata(&env::temp_dir(), "--version")
        .success()
        .stdout(format!("kata {}\n", env!("CARGO_PKG_VERSION")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_exit_2_with_the_reason() {
    let mut command = Command::new(crate::support::program_path("kata"));
    let output = command
        .stdout(fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    Assert::new(output)
        .code(2)
        .stderr(contains("cannot write the output: No space left"));
}
