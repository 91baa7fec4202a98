//! Keeps `docs/tour.md` true: its excerpts, its game, and the file that the game saves.

use std::fs;

use crate::support::{play_owca, repo};

/// Each code block of one kind, and all of the page above it.
fn blocks(kind: &str) -> Vec<(String, String)> {
    let tour = fs::read_to_string(repo("docs/tour.md")).unwrap();
    let fence = format!("```{kind}\n");
    let block_at = |(start, _)| {
        let (above, rest) = tour.split_at(start + fence.len());
        let block = rest.split("```").next().unwrap();
        (above.to_string(), block.to_string())
    };
    tour.match_indices(&fence).map(block_at).collect()
}

fn unindented(code: &str) -> String {
    code.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

/// An excerpt is from the file that was linked last, and `// ...` stands for any lines.
#[test]
fn each_excerpt_is_in_its_file() {
    let excerpts = blocks("rust");
    assert!(excerpts.len() >= 8);
    for (above, excerpt) in excerpts {
        let link = above.rsplit("](../").next().unwrap();
        let file = link.split(')').next().unwrap();
        let source = unindented(&fs::read_to_string(repo(file)).unwrap());
        let mut rest = source.as_str();
        for part in unindented(&excerpt).split("\n// ...\n") {
            let found = rest.split_once(part);
            (_, rest) = found.unwrap_or_else(|| panic!("{file} no longer has\n{part}"));
        }
    }
}

#[test]
fn the_game_goes_as_shown_and_saves_the_file_that_is_shown() {
    let texts = blocks("text");
    let (_, shown) = texts.iter().find(|(_, t)| t.contains("> lab")).unwrap();
    let mut input = String::from("login\npurry\nplatypus\n");
    for answer in shown.lines().filter_map(|line| line.strip_prefix("> ")) {
        input += &format!("{answer}\n");
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(play_owca(folder.path(), 1, input).contains(shown));
    let saved = folder.path().join("data/data1/monster_inventory.csv");
    assert_eq!(fs::read_to_string(saved).unwrap(), blocks("csv")[0].1);
}
