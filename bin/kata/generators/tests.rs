//! Checks that generated inputs use only the features of their steps, reach the games' edge cases,
//! and never need an extra feature.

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

fn folder(kata: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("cases")
        .join(kata)
}

/// Returns a scope for each step. The scope allows the features of that step and of all earlier
/// steps, and its focus is that step.
fn steps(kata: &str) -> Vec<Scope> {
    let text = fs::read_to_string(folder(kata).join("kata.toml")).unwrap();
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

fn play(generate: Generator, scope: &Scope, runs: usize) -> Vec<Played> {
    let play = |run| generate(&mut Choices::random(1, run), scope, 5000 + run as i64).unwrap();
    // owca waits for the disk whenever it saves, so more threads than cores are useful.
    let threads = ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    threads.install(|| (0..runs).into_par_iter().map(play).collect())
}

/// Games that may use every step.
fn play_all(kata: &str, generate: Generator) -> Vec<Played> {
    play(generate, &without_focus(steps(kata).last().unwrap()), 200)
}

static OWCA_GAMES: LazyLock<Vec<Played>> = LazyLock::new(|| play_all("owca", owca::generate));

fn output(game: &Played) -> &str {
    std::str::from_utf8(&game.output).unwrap()
}

fn used(kata: &str, game: &Played) -> BTreeSet<String> {
    let used = uses::uses(kata, &game.input, output(game), !game.before.is_empty());
    used.into_iter().map(String::from).collect()
}

fn assert_reaches(games: &[Played], edge_cases: &str) {
    for edge_case in edge_cases.split('|') {
        let reaches =
            |game: &Played| game.input.contains(edge_case) || output(game).contains(edge_case);
        assert!(games.iter().any(reaches), "{edge_case}");
    }
}

#[test]
fn games_without_a_focus_use_all_allowed_features_and_no_others() {
    for (kata, generate) in KATAS {
        for step in steps(kata) {
            let games = play(generate, &without_focus(&step), 60);
            let all_used: BTreeSet<_> = games.iter().flat_map(|game| used(kata, game)).collect();
            assert_eq!(all_used, BTreeSet::from_iter(step.allowed));
        }
    }
}

/// The features that a step's games may use besides the step's own. If a student gets one of these
/// wrong, the steps that need it fail too.
fn may_also_use(focus: &str) -> &'static [&'static str] {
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
fn a_focused_game_uses_its_step_and_little_else() {
    for (kata, generate) in KATAS {
        for step in steps(kata) {
            for game in play(generate, &step, 20) {
                let mut used = used(kata, &game);
                assert!(used.iter().all(|feature| step.allowed.contains(feature)));
                for feature in &step.focus {
                    assert!(used.remove(feature), "no {feature} in\n{}", game.input);
                }
                used.retain(|feature| !may_also_use(&step.focus[0]).contains(&feature.as_str()));
                assert!(used.is_empty(), "{:?} also uses {used:?}", step.focus);
            }
        }
    }
}

#[test]
fn focused_games_differ_from_the_public_cases_and_from_each_other() {
    for (kata, generate) in KATAS {
        let public = fs::read_dir(folder(kata)).unwrap();
        let public = public.filter_map(|file| fs::read(file.unwrap().path()).ok());
        let mut seen: BTreeSet<Vec<u8>> = public.collect();
        for step in steps(kata) {
            for game in play(generate, &step, 10) {
                assert!(seen.insert(game.output), "{}", game.input);
            }
        }
    }
}

#[test]
fn choices_that_are_all_0_give_a_short_game() {
    for (kata, generate) in KATAS {
        let everything = without_focus(steps(kata).last().unwrap());
        let game = generate(&mut Choices::replay(Vec::new()), &everything, 42).unwrap();
        assert_eq!(used(kata, &game).len(), 1, "{}", game.input);
    }
}

#[test]
fn priest_reaches_hp_0_a_second_angelus_and_the_most_turns() {
    let games = play_all("priest", priest::generate);
    assert_reaches(&games, " 0/|Angelus\nAngelus|\n9\nDivineShield");
}

#[test]
fn valley_reaches_both_winners_and_a_second_game() {
    let games = play_all("valley", valley::generate);
    assert_reaches(&games, "Human wins|Computer wins|(y/n)\n\nValley Game");
    for game in &games {
        assert!(output(game).ends_with("Play again? (y/n)\nGoodbye.\n"));
    }
}

#[test]
fn owca_reaches_the_end_of_every_command() {
    assert_reaches(
        &OWCA_GAMES,
        "Welcome, Agent|Welcome back, Admin|Logged out|Commands for|Details of|You earn|You lost|\
        You caught|drinks it|cleared: 5|You bought|is now level|Jackpot!|On sale:|\
        No longer on sale|is species|Saved to|Replace|Opened data/data1|Opened team/ours",
    );
}

#[test]
fn owca_often_needs_no_files_as_a_problem_package_requires() {
    let games = &*OWCA_GAMES;
    let fits = |game: &&Played| game.after.is_empty() && game.input.ends_with("exit\nn\n");
    assert!(games.iter().filter(fits).count() > games.len() / 3);
}

#[test]
fn a_random_save_is_in_the_form_that_owca_writes() {
    let loading = steps("owca").into_iter().find(|step| step.is_focus("load"));
    for game in play(owca::generate, &loading.unwrap(), 10) {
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
