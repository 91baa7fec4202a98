//! Tests the random inputs. An input for one step (part) of a task must use only the features of
//! that step and of earlier steps. It must never need a feature that the assignment does not ask
//! for. Some inputs must also reach rare situations, such as a hero with 0 health points.

#[path = "../../../tests/steps/uses.rs"]
mod uses;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::ThreadPoolBuilder;

use super::*;

const KATA_GENERATORS: [(&str, InputGenerator); 3] = [
    ("priest", priest::generate),
    ("valley", valley::generate),
    ("owca", owca::generate),
];

fn kata_folder(kata: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("cases")
        .join(kata)
}

/// Returns a [`FeatureScope`] for each step (part) of the task. For example, the scope for step 3
/// allows the features of steps 1 to 3, and must test the features of step 3.
fn step_scopes(kata: &str) -> Vec<FeatureScope> {
    let text = fs::read_to_string(kata_folder(kata).join("kata.toml")).unwrap();
    let file: toml::Table = text.parse().unwrap();
    let mut allowed_features = Vec::new();
    let scope = |step: &toml::Value| {
        let features_to_test: Vec<String> = step["adds"].clone().try_into().unwrap();
        allowed_features.extend(features_to_test.clone());
        let allowed_features = allowed_features.clone();
        FeatureScope {
            allowed_features,
            features_to_test,
        }
    };
    file["step"].as_array().unwrap().iter().map(scope).collect()
}

fn without_features_to_test(scope: &FeatureScope) -> FeatureScope {
    FeatureScope {
        features_to_test: Vec::new(),
        ..scope.clone()
    }
}

fn generate_games(generate: InputGenerator, scope: &FeatureScope, runs: usize) -> Vec<PlayedGame> {
    let play = |run| {
        generate(
            &mut RandomChoices::from_seed(1, run),
            scope,
            5000 + run as i64,
        )
        .unwrap()
    };
    // A thread that plays `owca` waits for the disk each time the game saves. Other threads can
    // work during that wait, so we use 4 threads even on a computer with fewer cores.
    let threads = ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    threads.install(|| (0..runs).into_par_iter().map(play).collect())
}

/// Generates games that may use the features of every step.
fn generate_games_for_all_steps(kata: &str, generate: InputGenerator) -> Vec<PlayedGame> {
    generate_games(
        generate,
        &without_features_to_test(step_scopes(kata).last().unwrap()),
        200,
    )
}

static OWCA_GAMES: LazyLock<Vec<PlayedGame>> =
    LazyLock::new(|| generate_games_for_all_steps("owca", owca::generate));

fn output_text(game: &PlayedGame) -> &str {
    std::str::from_utf8(&game.output).unwrap()
}

fn features_used(kata: &str, game: &PlayedGame) -> BTreeSet<String> {
    let used = uses::uses(
        kata,
        &game.input,
        output_text(game),
        !game.files_before.is_empty(),
    );
    used.into_iter().map(String::from).collect()
}

fn assert_games_contain(games: &[PlayedGame], edge_cases: &str) {
    for edge_case in edge_cases.split('|') {
        let reaches = |game: &PlayedGame| {
            game.input.contains(edge_case) || output_text(game).contains(edge_case)
        };
        assert!(games.iter().any(reaches), "{edge_case}");
    }
}

#[test]
fn games_with_no_feature_to_test_use_all_allowed_features_and_no_others() {
    for (kata, generate) in KATA_GENERATORS {
        for step in step_scopes(kata) {
            let games = generate_games(generate, &without_features_to_test(&step), 60);
            let all_used: BTreeSet<_> = games
                .iter()
                .flat_map(|game| features_used(kata, game))
                .collect();
            assert_eq!(all_used, BTreeSet::from_iter(step.allowed_features));
        }
    }
}

/// Returns the other features that a game may use when it tests `tested_feature`. For example, a
/// test of `save` may also use `register`. These lists should stay short: if a student's `register`
/// has a bug, the test of `save` fails too.
fn other_allowed_features(tested_feature: &str) -> &'static [&'static str] {
    match tested_feature {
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
fn a_game_that_tests_a_step_is_new_and_uses_its_features_and_few_others() {
    for (kata, generate) in KATA_GENERATORS {
        let public = fs::read_dir(kata_folder(kata)).unwrap();
        let public = public.filter_map(|file| fs::read(file.unwrap().path()).ok());
        let mut seen: BTreeSet<Vec<u8>> = public.collect();
        for step in step_scopes(kata) {
            for game in generate_games(generate, &step, 20) {
                assert!(seen.insert(game.output.clone()), "{}", game.input);
                let mut used = features_used(kata, &game);
                assert!(used
                    .iter()
                    .all(|feature| step.allowed_features.contains(feature)));
                for feature in &step.features_to_test {
                    assert!(used.remove(feature), "no {feature} in\n{}", game.input);
                }
                used.retain(|feature| {
                    !other_allowed_features(&step.features_to_test[0]).contains(&feature.as_str())
                });
                assert!(
                    used.is_empty(),
                    "{:?} also uses {used:?}",
                    step.features_to_test
                );
            }
        }
    }
}

#[test]
fn choices_that_are_all_0_give_a_short_game() {
    for (kata, generate) in KATA_GENERATORS {
        let everything = without_features_to_test(step_scopes(kata).last().unwrap());
        let game = generate(&mut RandomChoices::replay(Vec::new()), &everything, 42).unwrap();
        assert_eq!(features_used(kata, &game).len(), 1, "{}", game.input);
    }
}

#[test]
fn some_priest_games_have_0_hp_or_angelus_twice_or_9_turns() {
    let games = generate_games_for_all_steps("priest", priest::generate);
    assert_games_contain(&games, " 0/|Angelus\nAngelus|\n9\nDivineShield");
}

#[test]
fn valley_games_include_a_win_for_each_player_and_a_second_game() {
    let games = generate_games_for_all_steps("valley", valley::generate);
    assert_games_contain(&games, "Human wins|Computer wins|(y/n)\n\nValley Game");
    for game in &games {
        assert!(output_text(game).ends_with("Play again? (y/n)\nGoodbye.\n"));
    }
}

#[test]
fn every_owca_command_is_completed_in_some_game() {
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
    let fits =
        |game: &&PlayedGame| game.files_after.is_empty() && game.input.ends_with("exit\nn\n");
    assert!(games.iter().filter(fits).count() > games.len() / 3);
}

#[test]
fn a_random_saved_game_has_the_format_that_owca_writes() {
    let loading = step_scopes("owca")
        .into_iter()
        .find(|step| step.must_test("load"));
    for game in generate_games(owca::generate, &loading.unwrap(), 10) {
        let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for (path, bytes) in &game.files_before {
            fs::write(first.path().join(path.file_name().unwrap()), bytes).unwrap();
        }
        let loaded = game_katas::owca::load(first.path()).unwrap();
        assert!(loaded.warnings.is_empty());
        let copy = second.path().join("copy");
        game_katas::owca::save(&loaded.world, &copy).unwrap();
        for (path, bytes) in &game.files_before {
            let written = fs::read(copy.join(path.file_name().unwrap())).unwrap();
            assert_eq!(&written, bytes, "{path:?}");
        }
    }
}
