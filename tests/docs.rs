//! Keeps the README and the pages in `docs/` true: their commands, transcripts, links and cases.

#[allow(dead_code)] // Its `main`.
#[path = "../bin/hold_map.rs"]
mod hold_map;

use std::fs;

use crate::support::{files_in, program, repo};

/// Each page's path and text.
fn pages() -> Vec<(String, String)> {
    let docs = files_in(&repo("docs"))
        .into_keys()
        .filter(|page| page.ends_with(".md"))
        .map(|page| format!("docs/{page}"));
    let read = |page: String| (page.clone(), fs::read_to_string(repo(&page)).unwrap());
    docs.chain(["README.md".to_string()]).map(read).collect()
}

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start)
        .skip(1)
        .map(move |rest| rest.split(end).next().unwrap())
}

/// What a command prints, when the transcript's `> ` lines are typed.
fn replay(command: &str, transcript: &str) -> String {
    if command == "cargo run -q --example hold-map" {
        return hold_map::chart_text();
    }
    let (piped, rest) = command.split_once("cargo ").unwrap();
    let (name, args) = rest.split_once(' ').unwrap_or((rest, ""));
    let folder = tempfile::tempdir().unwrap();
    let mut game = program(name, folder.path());
    match piped.strip_prefix("echo ") {
        Some(words) => game.write_stdin(words.trim_end_matches(['|', ' '])),
        None => {
            let typed: Vec<&str> = transcript
                .lines()
                .filter_map(|line| line.strip_prefix("> "))
                .collect();
            game.arg("--echo").write_stdin(typed.join("\n"))
        }
    };
    String::from_utf8(
        game.args(args.split_whitespace())
            .assert()
            .success()
            .get_output()
            .stdout
            .clone(),
    )
    .unwrap()
}

#[test]
fn transcripts_are_what_is_printed() {
    let mut checked = 0;
    for (page, text) in pages() {
        for block in between(&text, "```console\n$ ", "```") {
            let (command, transcript) = block.split_once('\n').unwrap();
            let printed = replay(command, transcript);
            // A line of three dots stands for any lines.
            let mut rest = printed.as_str();
            for part in format!("\n{transcript}")
                .split("\n...\n")
                .map(|part| part.trim_matches('\n'))
            {
                let found = rest.split_once(part);
                rest = found
                    .unwrap_or_else(|| panic!("{page}: `{command}` does not print\n{part}"))
                    .1;
            }
            checked += 1;
        }
    }
    assert!(checked >= 4);
}

#[cfg(feature = "tool")]
#[test]
fn the_readmes_commands_work_in_their_order() {
    let (readme, folder) = (
        fs::read_to_string(repo("README.md")).unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let commands: Vec<&str> = between(&readme, "```sh\n", "```")
        .flat_map(str::lines)
        .collect();
    assert!(commands.len() >= 5);
    let aliases = fs::read_to_string(repo(".cargo/config.toml")).unwrap();
    let mut here = folder.path().to_path_buf();
    for command in commands {
        let words: Vec<&str> = command
            .split('#')
            .next()
            .unwrap()
            .split_whitespace()
            .collect();
        match words[..] {
            // `.ci/run` does the first three, and `watch` never ends.
            ["cargo", "golden" | "test" | "install", ..] | ["kata", "watch"] => {}
            ["cd", name] => here.push(name),
            ["cargo", name, ref args @ ..] | [name @ "kata", ref args @ ..] => {
                assert!(
                    aliases.contains(&format!("\n{name} = [\"run\"")),
                    "no alias {name}"
                );
                program(name, &here).args(args).assert().success();
            }
            _ => panic!("this test does not know how to run `{command}`"),
        }
    }
    assert!(here.join("submit.rs").exists());
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        for link in between(&text, "](", ")").filter(|link| !link.starts_with("https://")) {
            let file = link.split('#').next().unwrap();
            assert!(repo(&page).with_file_name(file).exists(), "{page}: {link}");
        }
    }
}
