//! `cargo bench`: each figure beside its baseline from the same run. `docs/measurements.md` has the
//! method and the results.

mod big_save;
mod measure;
#[path = "../plain_pig.rs"]
mod plain_pig;

use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use game_katas::valley::Optimal;

use measure::{compare, peak_mib};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    pig();
    whole_processes(folder);
    big_save::measure(folder);
    if cfg!(unix) {
        judging(folder);
    }
}

fn pig() {
    println!("Solving Pig");
    let (plain, fast) = compare(
        5,
        ("plain value iteration", &|| {
            drop(black_box(plain_pig::value_iteration(black_box(100), 1e-12)))
        }),
        ("valley's solver", &|| {
            drop(black_box(Optimal::solve(black_box(100))))
        }),
    );
    println!("  {:.0} times faster", plain / fast);
    let mut valley = Command::new(env!("CARGO_BIN_EXE_valley"));
    match peak_mib(valley.args(["--seed", "42", "--hint"]), "", "Hint:") {
        Some(peak) => println!("  peak memory of valley --hint: {peak:.1} MiB"),
        None => println!("  memory is measured on Linux only"),
    }
}

fn whole_processes(folder: &Path) {
    fs::write(folder.join("empty.rs"), "fn main() {}").unwrap();
    succeed(
        Command::new("rustc")
            .args(["-O", "empty.rs"])
            .current_dir(folder),
    );
    let empty = folder.join("empty");

    let priest = (
        "priest",
        env!("CARGO_BIN_EXE_priest"),
        include_str!("../../cases/priest/sample.in"),
    );
    let owca = (
        "owca",
        env!("CARGO_BIN_EXE_owca"),
        "login\npurry\nplatypus\nexit\nn\n",
    );
    for (title, (name, program, input)) in [
        ("A priest run (target: within 1.2 times)", priest),
        (
            "An owca run: start, log in, exit (target: within 2 times)",
            owca,
        ),
    ] {
        println!("\n{title}");
        fs::write(folder.join("input"), input).unwrap();
        let run = |program: &Path| {
            let input = File::open(folder.join("input")).unwrap();
            succeed(
                Command::new(program)
                    .current_dir(folder)
                    .stdin(input)
                    .stderr(Stdio::null()),
            );
        };
        let (empty, ours) = compare(
            2001,
            ("an empty Rust program", &|| run(&empty)),
            (name, &|| run(program.as_ref())),
        );
        println!("  {:.2} times as long", ours / empty);
    }
}

fn judging(folder: &Path) {
    fs::create_dir(folder.join("cases")).unwrap();
    for case in 1..=500 {
        let (input, mut answer) = (format!("1 10 {case} 1 Angelus\n"), Vec::new());
        game_katas::priest::run(input.as_bytes(), &mut answer).unwrap();
        fs::write(folder.join(format!("cases/{case}.in")), input).unwrap();
        fs::write(folder.join(format!("cases/{case}.ans")), answer).unwrap();
    }

    let solution = env!("CARGO_BIN_EXE_priest");
    let script =
        r#"for i in cases/*.in; do "$0" < "$i" > out && cmp -s out "${i%.in}.ans" || exit 1; done"#;
    let shell_loop = || {
        succeed(
            Command::new("sh")
                .args(["-c", script, solution])
                .current_dir(folder),
        )
    };
    for jobs in ["1", "2"] {
        println!("\nJudging 500 cases with --jobs {jobs} (target: no slower)");
        let args = [
            "judge", "priest", solution, "--cases", "cases", "--jobs", jobs,
        ];
        let judge = || {
            succeed(
                Command::new(env!("CARGO_BIN_EXE_kata"))
                    .args(args)
                    .current_dir(folder),
            )
        };
        let (theirs, ours) = compare(
            7,
            ("a shell loop with cmp", &shell_loop),
            ("kata judge", &judge),
        );
        println!("  {:.2} times as long", ours / theirs);
    }
}

fn succeed(command: &mut Command) {
    assert!(
        command.stdout(Stdio::null()).status().unwrap().success(),
        "{command:?} failed"
    );
}
