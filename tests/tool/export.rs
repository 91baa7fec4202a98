//! Problem packages.

use super::*;
use crate::support::{files_in, play_valley, Files};

fn export(args: &str) -> Files {
    let folder = tempfile::tempdir().unwrap();
    kata(folder.path(), &format!("export {args} out"))
        .success()
        .stderr("");
    files_in(&folder.path().join("out"))
}

fn text(package: &Files, file: &str) -> String {
    String::from_utf8(
        package
            .get(file)
            .unwrap_or_else(|| panic!("no {file}"))
            .clone(),
    )
    .unwrap()
}

#[test]
fn a_package_is_for_one_seed() {
    let package = export("valley --seed -5");
    assert!(text(&package, "problem_statement/problem.en.tex").contains("seed -{}5"));
    assert!(text(&package, "submissions/accepted/valley.rs").contains("= Some(-5);"));
    assert!(text(&package, "input_validators/validator.py").contains("SEED: int = -5"));

    let inputs: Vec<&str> = package
        .keys()
        .filter_map(|file| file.strip_suffix(".in"))
        .collect();
    assert!(inputs.len() >= 30 && inputs[0].starts_with("data/sample/"));
    for case in inputs {
        let answer = play_valley("--seed -5", text(&package, &format!("{case}.in")));
        assert_eq!(text(&package, &format!("{case}.ans")), answer, "{case}");
    }
}

#[test]
#[ignore = "slow: bundles owca and plays it many times"]
fn a_package_has_only_the_cases_that_need_no_arguments_files_or_extras() {
    let package = export("owca");
    assert!(package.contains_key("data/sample/sample.in"));
    assert!(package.contains_key("data/secret/f11-refuses-level-5.in"));
    for left_out in [
        "extra-",
        "f00-negative-seed",
        "f14-opens-data1",
        "f15-writes",
    ] {
        assert!(
            !package.keys().any(|file| file.contains(left_out)),
            "{left_out}"
        );
    }
    assert!(package
        .keys()
        .any(|file| file.starts_with("submissions/wrong_answer/")));
    let statement = text(&package, "problem_statement/problem.en.tex");
    assert!(statement.contains("Solwyrm") && !statement.contains("Extras"));
}

#[test]
fn a_folder_that_is_in_use_or_cannot_be_made_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("used/notes.txt", "mine")]);
    refuses(folder.path(), "export priest used", "used is not empty");
    refuses(
        folder.path(),
        "export priest used/notes.txt/out",
        "cannot write",
    );
    assert_eq!(files_in(folder.path()).len(), 1);
    kata(folder.path(), "export priest My_Task")
        .success()
        .stderr(contains("only a-z and 0-9"));
}

#[test]
#[ignore = "needs problemtools"]
fn verifyproblem_finds_no_error_and_rejects_the_wrong_submission() {
    for (name, seed) in katas()
        .into_iter()
        .flat_map(|name| [(name.clone(), 42), (name, -7)])
    {
        let folder = tempfile::tempdir().unwrap();
        kata(
            folder.path(),
            &format!("export {name} {name} --seed {seed}"),
        )
        .success();
        let run = assert_cmd::Command::new("verifyproblem")
            .arg(&name)
            .current_dir(folder.path())
            .assert();
        run.success().stdout(
            contains(" 0 errors")
                .and(contains("OK: AC"))
                .and(contains("OK: WA")),
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_validators_reject_bad_input() {
    let valley = fs::read_to_string(repo("cases/valley/sample.in")).unwrap();
    for (name, good, bad) in [
        (
            "priest",
            "1 99 1 1 Angelus\n",
            [
                "1 100 1 1 Angelus\n",
                "1 9 1 2 Angelus\n",
                "1 9 1 1 Fire\n",
                "1 09 1 1 Angelus\n",
            ],
        ),
        (
            "valley",
            &valley,
            [
                &valley[2..],
                &format!("{valley}n\n"),
                &valley.replace('n', "no"),
                "",
            ],
        ),
        (
            "owca",
            "help\nexit\nn\n",
            [
                "help\n",
                " help\nexit\nn\n",
                "help\r\nexit\nn\n",
                "exit\ny\n\n",
            ],
        ),
    ] {
        let validate = |input: &str| {
            let mut python = assert_cmd::Command::new("python3");
            python
                .arg(repo(&format!("cases/{name}/validator.py")))
                .write_stdin(input)
                .assert()
        };
        validate(good).code(42);
        for input in bad {
            validate(input).code(1).stderr(contains("Traceback").not());
        }
    }
}
