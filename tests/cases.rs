//! The golden tests. The build script makes one call of [`check`] for each `cases/KATA/NAME.in`.

use std::path::PathBuf;
use std::process::Output;
use std::{env, fs};

use crate::support::{files_in, program, repo, write_files, Files};

include!(concat!(env!("OUT_DIR"), "/case_tests.rs"));

const REFRESH: &str = "if the change is meant, run `cargo refresh` and read the diff";

fn refreshing() -> bool {
    env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always")
}

fn check(kata: &str, name: &str) {
    let case = Case { kata, name };
    let (output, written) = case.run(&case.args());
    assert_eq!(
        output.status.code(),
        Some(0),
        "every case must exit 0: {}",
        text(&output.stderr)
    );
    if refreshing() {
        case.refresh(&output.stdout, &written);
    }

    // Compared as bytes, because insta overlooks CRLF and whitespace at either end.
    let answer = fs::read(case.path("ans")).unwrap_or_default();
    assert_same(&output.stdout, &answer, &format!("{kata}/{name}.ans"));
    let mut held = files_in(&case.path("before"));
    held.extend(written);
    for (file, bytes) in files_in(&case.path("after")) {
        let what = format!("{kata}/{name}.after/{file}");
        assert_same(
            held.get(&file)
                .unwrap_or_else(|| panic!("{what} was not written")),
            &bytes,
            &what,
        );
    }

    insta::with_settings!({
        snapshot_path => repo("tests/snapshots").join(kata),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, case.as_played());
    });
}

fn assert_same(actual: &[u8], expected: &[u8], what: &str) {
    let lines = |bytes| <[u8]>::split(bytes, |byte| *byte == b'\n');
    for (number, (actual, expected)) in (1..).zip(lines(actual).zip(lines(expected))) {
        assert_eq!(
            text(actual),
            text(expected),
            "line {number} of {what}; {REFRESH}"
        );
    }
    assert!(actual == expected, "{what} ends differently; {REFRESH}");
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

struct Case<'a> {
    kata: &'a str,
    name: &'a str,
}

impl Case<'_> {
    fn path(&self, extension: &str) -> PathBuf {
        repo(&format!("cases/{}/{}.{extension}", self.kata, self.name))
    }

    fn args(&self) -> String {
        fs::read_to_string(self.path("args"))
            .unwrap_or_default()
            .trim()
            .to_string()
    }

    /// Runs in a fresh folder, and gives the files that are new or changed too.
    fn run(&self, args: &str) -> (Output, Files) {
        let folder = tempfile::tempdir().unwrap();
        let before = files_in(&self.path("before"));
        write_files(folder.path(), &before);
        let mut command = program(self.kata, folder.path());
        let output = command
            .args(args.split_whitespace())
            .pipe_stdin(self.path("in"))
            .unwrap()
            .output();
        let mut written = files_in(folder.path());
        written.retain(|file, bytes| before.get(file) != Some(bytes));
        (output.unwrap(), written)
    }

    /// An empty `.after/` folder gets every file written. Otherwise it keeps its choice of files.
    fn refresh(&self, stdout: &[u8], written: &Files) {
        fs::write(self.path("ans"), stdout).unwrap();
        if self.path("after").is_dir() {
            let chosen = files_in(&self.path("after"));
            let wanted = written
                .iter()
                .filter(|(file, _)| chosen.is_empty() || chosen.contains_key(*file));
            write_files(&self.path("after"), wanted);
        }
    }

    /// The game as a person sees it. A kata with no `--echo` has its input shown first.
    fn as_played(&self) -> String {
        let statement =
            fs::read_to_string(repo(&format!("cases/{}/README.md", self.kata))).unwrap();
        let echoes = statement.contains("`--echo`");
        let args = format!("{}{}", self.args(), if echoes { " --echo" } else { "" });
        let (output, written) = self.run(&args);

        let mut played = format!("$ {} {args}", self.kata).trim_end().to_string() + "\n";
        if !echoes {
            for line in text(&fs::read(self.path("in")).unwrap()).lines() {
                played += &format!("> {line}\n");
            }
        }
        played += &text(&output.stdout);
        played += &format!("--- stderr\n{}", text(&output.stderr));
        played += &format!("--- exit code {}\n", output.status.code().unwrap());
        for (file, bytes) in written {
            played += &format!("--- wrote {file}\n{}", text(&bytes));
        }
        played
    }
}

#[test]
fn every_snapshot_has_a_case() {
    for snapshot in files_in(&repo("tests/snapshots")).keys() {
        let Some(case) = snapshot.strip_suffix(".snap") else {
            continue;
        };
        if !repo(&format!("cases/{case}.in")).exists() {
            assert!(
                refreshing(),
                "tests/snapshots/{snapshot} has no case; `cargo refresh` removes it"
            );
            fs::remove_file(repo("tests/snapshots").join(snapshot)).unwrap();
        }
    }
}

#[test]
fn every_part_of_a_case_has_its_input() {
    for file in files_in(&repo("cases")).keys() {
        for part in [".ans", ".args", ".before/", ".after/"] {
            if let Some((case, _)) = file.split_once(part) {
                assert!(
                    repo(&format!("cases/{case}.in")).exists(),
                    "cases/{file} has no {case}.in"
                );
            }
        }
    }
}

#[test]
fn only_extra_cases_use_a_flag_other_than_the_seed() {
    for (file, bytes) in files_in(&repo("cases")) {
        if file.ends_with(".args") && !file.contains("/extra-") {
            let args = text(&bytes);
            assert!(
                args.split_whitespace()
                    .all(|arg| !arg.starts_with("--") || arg == "--seed"),
                "{file}"
            );
        }
    }
}

#[test]
fn each_statement_shows_its_sample_case() {
    for (file, statement) in files_in(&repo("cases")) {
        let Some(kata) = file.strip_suffix("/README.md") else {
            continue;
        };
        for part in ["in", "ans"] {
            let sample = fs::read_to_string(repo(&format!("cases/{kata}/sample.{part}"))).unwrap();
            assert!(
                text(&statement).contains(&format!("```\n{sample}```")),
                "{file} must show sample.{part}"
            );
        }
    }
}
