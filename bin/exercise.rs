//! `cargo exercise NAME`: builds a game as the learner has it, and plays that exercise's cases.
//!
//! The exercises and their hints are read from `docs/exercises.md`. It uses `std` alone, so that
//! checking one builds nothing but the game.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, thread};

const REPO: &str = env!("CARGO_MANIFEST_DIR");
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// A game that prints this much is in an endless loop.
const MOST_OUTPUT: u64 = 1 << 20;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Exercise<'a> {
    name: &'a str,
    kata: &'a str,
    level: &'a str,
    task: &'a str,
    hint: &'a str,
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("exercise: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Outcome<bool> {
    let page = fs::read_to_string(Path::new(REPO).join("docs/exercises.md"))?;
    let exercises: Vec<Exercise> = page.split("\n## `").filter_map(parse).collect();
    let find = |name: &str| {
        let found = exercises.iter().find(|exercise| exercise.name == name);
        found.ok_or(format!(
            "there is no \"{name}\"; `cargo exercise` lists them"
        ))
    };
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["--help" | "-h"] => {
            println!("Usage: cargo exercise NAME [--hint]\n");
            for each in &exercises {
                println!("  {:<12} {:<7} {}", each.name, each.kata, each.level);
            }
        }
        [name, "--hint"] | ["--hint", name] => println!("{}", find(name)?.hint),
        [name] => return check(find(name)?),
        _ => return Err("usage: cargo exercise NAME [--hint]".into()),
    }
    Ok(true)
}

/// Reads one section of the page, from just after the first backtick of its heading.
fn parse(section: &str) -> Option<Exercise<'_>> {
    let (heading, body) = section.split_once('\n')?;
    let (name, about) = heading.split_once("`: ")?;
    let (kata, level) = about.trim().split_once(", ")?;
    let (task, hint) = body.split_once("<details><summary>Hint</summary>")?;
    Some(Exercise {
        name,
        kata,
        level,
        task: task.trim(),
        hint: hint.split("</details>").next()?.trim(),
    })
}

/// Tells whether every case passed. It stops at the first that does not.
fn check(exercise: &Exercise) -> Outcome<bool> {
    let Exercise { name, task, .. } = exercise;
    println!("{task}\n");
    let game = build(exercise.kata)?;
    let folder = Path::new("docs/exercises").join(name);
    let mut inputs = Vec::new();
    for entry in fs::read_dir(Path::new(REPO).join(&folder))? {
        inputs.push(folder.join(entry?.file_name()));
    }
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.sort();

    for input in &inputs {
        let case = Path::new(REPO).join(input);
        let scratch = env::temp_dir().join(format!("exercise-{}", process::id()));
        fs::create_dir(&scratch)?;
        let mistake = first_mistake(&game, &case, &scratch);
        fs::remove_dir_all(&scratch)?;
        if let Some(mistake) = mistake? {
            println!("FAIL {}\n{mistake}", input.display());
            println!("\nFor a hint: cargo exercise {name} --hint");
            return Ok(false);
        }
        println!("ok   {}", input.display());
    }
    println!("\nAll {} cases pass. Well done!", inputs.len());
    Ok(true)
}

/// Cargo puts the game beside this program.
fn build(kata: &str) -> Outcome<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--no-default-features"]);
    cargo.args(["--features", "exercises", "--bin", kata]);
    if !cargo.current_dir(REPO).status()?.success() {
        return Err(format!("{kata} does not build").into());
    }
    let game = env::current_exe()?.with_file_name(kata);
    Ok(game.with_extension(env::consts::EXE_EXTENSION))
}

/// Plays one case in the empty folder `scratch`, so that the learner's own saves play no part.
fn first_mistake(game: &Path, input: &Path, scratch: &Path) -> Outcome<Option<String>> {
    let args = fs::read_to_string(input.with_extension("args")).unwrap_or_default();
    let output = scratch.join("output");
    let mut command = Command::new(game);
    command.args(args.split_whitespace()).current_dir(scratch);
    command.stdin(File::open(input)?);
    let mut child = command.stdout(File::create(&output)?).spawn()?;

    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed() > TIME_LIMIT || fs::metadata(&output)?.len() > MOST_OUTPUT {
            child.kill()?;
            child.wait()?;
            return Ok(Some("  It does not end.".to_string()));
        }
        thread::sleep(Duration::from_millis(5));
    }
    let status = child.wait()?;
    if !status.success() {
        return Ok(Some(format!("  It failed, with {status}.")));
    }
    let expected = fs::read_to_string(input.with_extension("ans"))?;
    Ok(difference(&expected, &fs::read_to_string(output)?))
}

fn difference(expected: &str, printed: &str) -> Option<String> {
    if expected == printed {
        return None;
    }
    let expected: Vec<&str> = expected.split_inclusive('\n').collect();
    let printed: Vec<&str> = printed.split_inclusive('\n').collect();
    let alike = expected.iter().zip(&printed).take_while(|(a, b)| a == b);
    let index = alike.count();
    let show = |lines: &[&str]| match lines.get(index) {
        Some(line) => format!("{line:?}"),
        None => "nothing more".to_string(),
    };
    let (line, expected, printed) = (index + 1, show(&expected), show(&printed));
    Some(format!(
        "  Line {line} should be {expected}\n  but the game printed {printed}"
    ))
}
