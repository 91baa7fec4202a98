//! Checks that generated inputs use only the features of their steps, reach the games' edge cases,
//! and never need a feature that the assignment does not ask for.

#[path = "../../../tests/steps/uses.rs"]
mod uses;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::ThreadPoolBuilder;

use super::*;

const KATAS: [(&str, Generator); 3] = [
    ("priest", priest::generate),
    ("valley", valley::generate),
    ("owca", owca::generate),
];

fn kata_folder(kata: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("cases")
        .join(kata)
}

/// Returns a [`Scope`] for each step. It allows the features of that step and of all earlier steps.
/// Its focus (the features that must be tested) is the features of that step.
fn step_scopes(kata: &str) -> Vec<Scope> {
    let text = fs::read_to_string(kata_folder(kata).join("kata.toml")).unwrap();
    let file: toml::Table = text.parse().unwrap();
    let mut allowed = Vec::new();
    let scope = |step: &toml::Value| {
        let focus: Vec<String> = step["adds"].clone().try_into().unwrap();
        allowed.extend(focus.clone());
        let allowed = allowed.clone();
        Scope { allowed, focus }
    };
    file["step"].as_array().unwrap().iter().map(scope).collect()
}

fn without_focus(scope: &Scope) -> Scope {
    Scope {
        focus: Vec::new(),
        ..scope.clone()
    }
}

fn generate_games(generate: Generator, scope: &Scope, runs: usize) -> Vec<PlayedGame> {
    let play = |run| generate(&mut Choices::random(1, run), scope, 5000 + run as i64).unwrap();
    // owca waits for the disk whenever it saves, so more threads than cores are useful.
    let threads = ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    threads.install(|| (0..runs).into_par_iter().map(play).collect())
}

/// Generates games that may use the features of every step.
fn generate_games_for_all_steps(kata: &str, generate: Generator) -> Vec<PlayedGame> {
    generate_games(
        generate,
        &without_focus(step_scopes(kata).last().unwrap()),
        200,
    )
}

static OWCA_GAMES: LazyLock<Vec<PlayedGame>> =
    LazyLock::new(|| generate_games_for_all_steps("owca", owca::generate));

fn output(game: &PlayedGame) -> &str {
    std::str::from_utf8(&game.output).unwrap()
}

fn features_used(kata: &str, game: &PlayedGame) -> BTreeSet<String> {
    let used = uses::uses(kata, &game.input, output(game), !game.before.is_empty());
    used.into_iter().map(String::from).collect()
}

fn assert_games_contain(games: &[PlayedGame], edge_cases: &str) {
    for edge_case in edge_cases.split('|') {
        let reaches =
            |game: &PlayedGame| game.input.contains(edge_case) || output(game).contains(edge_case);
        assert!(games.iter().any(reaches), "{edge_case}");
    }
}

#[test]
fn general_games_use_all_allowed_features_and_no_others() {
    for (kata, generate) in KATAS {
        for step in step_scopes(kata) {
            let games = generate_games(generate, &without_focus(&step), 60);
            let all_used: BTreeSet<_> = games
                .iter()
                .flat_map(|game| features_used(kata, game))
                .collect();
            assert_eq!(all_used, BTreeSet::from_iter(step.allowed));
        }
    }
}

/// Returns the other features that a game may use when it tests the feature `focus`. If a student's
/// program has a bug in one of those features, the steps that need that feature fail too.
fn other_allowed_features(focus: &str) -> &'static [&'static str] {
    match focus {
        "Angelus" | "DivineShield" => &["AreaHeal"],
        "roll again" | "play again" => &["game"],
        "login" | "register" => &["exit"],
        "load" => &["exit", "login", "inventory"],
        "save" => &["exit", "register"],
        "fight" | "potion" | "ball" | "arena" => &["exit", "login", "battle", "fight"],
        _ => &["exit", "login"],
    }
}

#[test]
fn a_game_for_one_step_uses_its_features_and_few_others() {
    for (kata, generate) in KATAS {
        for step in step_scopes(kata) {
            for game in generate_games(generate, &step, 20) {
                let mut used = features_used(kata, &game);
                assert!(used.iter().all(|feature| step.allowed.contains(feature)));
                for feature in &step.focus {
                    assert!(used.remove(feature), "no {feature} in\n{}", game.input);
                }
                used.retain(|feature| {
                    !other_allowed_features(&step.focus[0]).contains(&feature.as_str())
                });
                assert!(used.is_empty(), "{:?} also uses {used:?}", step.focus);
            }
        }
    }
}

#[test]
fn games_for_one_step_differ_from_the_public_cases_and_from_each_other() {
    for (kata, generate) in KATAS {
        let public = fs::read_dir(kata_folder(kata)).unwrap();
        let public = public.filter_map(|file| fs::read(file.unwrap().path()).ok());
        let mut seen: BTreeSet<Vec<u8>> = public.collect();
        for step in step_scopes(kata) {
            for game in generate_games(generate, &step, 10) {
                assert!(seen.insert(game.output), "{}", game.input);
            }
        }
    }
}

#[test]
fn choices_that_are_all_0_give_a_short_game() {
    for (kata, generate) in KATAS {
        let everything = without_focus(step_scopes(kata).last().unwrap());
        let game = generate(&mut Choices::replay(Vec::new()), &everything, 42).unwrap();
        assert_eq!(features_used(kata, &game).len(), 1, "{}", game.input);
    }
}

#[test]
fn priest_reaches_hp_0_a_second_angelus_and_the_most_turns() {
    let games = generate_games_for_all_steps("priest", priest::generate);
    assert_games_contain(&games, " 0/|Angelus\nAngelus|\n9\nDivineShield");
}

#[test]
fn valley_reaches_both_winners_and_a_second_game() {
    let games = generate_games_for_all_steps("valley", valley::generate);
    assert_games_contain(&games, "Human wins|Computer wins|(y/n)\n\nValley Game");
    for game in &games {
        assert!(output(game).ends_with("Play again? (y/n)\nGoodbye.\n"));
    }
}

#[test]
fn owca_reaches_the_end_of_every_command() {
    assert_games_contain(
        &OWCA_GAMES,
        "Welcome, Agent|Welcome back, Admin|Logged out|Commands for|Details of|You earn|You lost|\
        You caught|drinks it|cleared: 5|You bought|is now level|Jackpot!|On sale:|\
        No longer on sale|is species|Saved to|Replace|Opened data/data1|Opened team/ours",
    );
}

#[test]
fn many_owca_games_need_no_files_so_online_judges_can_use_them() {
    let games = &*OWCA_GAMES;
    let fits = |game: &&PlayedGame| game.after.is_empty() && game.input.ends_with("exit\nn\n");
    assert!(games.iter().filter(fits).count() > games.len() / 3);
}

#[test]
fn a_random_save_is_in_the_form_that_owca_writes() {
    let loading = step_scopes("owca")
        .into_iter()
        .find(|step| step.must_test("load"));
    for game in generate_games(owca::generate, &loading.unwrap(), 10) {
        let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for (path, bytes) in &game.before {
            fs::write(first.path().join(path.file_name().unwrap()), bytes).unwrap();
        }
        let loaded = game_katas::owca::load(first.path()).unwrap();
        assert!(loaded.warnings.is_empty());
        let copy = second.path().join("copy");
        game_katas::owca::save(&loaded.world, &copy).unwrap();
        for (path, bytes) in &game.before {
            let written = fs::read(copy.join(path.file_name().unwrap())).unwrap();
            assert_eq!(&written, bytes, "{path:?}");
        }
    }
}
