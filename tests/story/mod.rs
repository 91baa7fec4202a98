//! `owca --story`, played from `register` to the ending: its balance, its saves, and odd worlds.

mod player;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use self::player::{play, Plan, Playthrough};
use crate::support::{play_owca, program, write_files};

/// Spends every OC on levels, and then only attacks.
const RECKLESS: Plan = Plan {
    trains: true,
    guards: false,
    heals: false,
    switches: false,
};
/// Guards and heals, but does not even train or switch.
const SENSIBLE: Plan = Plan {
    trains: false,
    guards: true,
    heals: true,
    switches: false,
};
const BEST: Plan = Plan {
    trains: true,
    switches: true,
    ..SENSIBLE
};

/// The same 100 games on every run, each until the ending or the `finales`th defeat.
fn games(starter: u64, plan: Plan, finales: usize) -> Vec<Playthrough> {
    let folder = tempfile::tempdir().unwrap();
    let start = format!("register,ann,pw,{starter}");
    let game = |seed| play(folder.path(), seed, &start, plan, finales);
    (0..100).map(game).collect()
}

fn has_ended(game: &Playthrough) -> bool {
    game.screen.contains("THE END")
}

/// The games of a sensible player with each starter, played once for the three tests that need them.
static SENSIBLE_GAMES: LazyLock<[Vec<Playthrough>; 3]> =
    LazyLock::new(|| [1, 2, 3].map(|starter| games(starter, SENSIBLE, 20)));

/// How many games win the finale at their first try. A defeat ends with a tip.
fn wins(games: &[Playthrough]) -> usize {
    assert!(games
        .iter()
        .all(|game| game.screen.contains("Ring the bell?")));
    let never_lost = games.iter().filter(|game| !game.screen.contains("Tip:"));
    never_lost.filter(|game| has_ended(game)).count()
}

#[test]
fn only_attacking_wins_under_25_percent() {
    for starter in 1..=3 {
        assert!(wins(&games(starter, RECKLESS, 1)) < 25, "starter {starter}");
    }
}

#[test]
fn a_sensible_plan_wins_over_70_percent() {
    for (starter, games) in (1..).zip(&*SENSIBLE_GAMES) {
        assert!(wins(games) > 70, "starter {starter}");
    }
}

#[test]
fn potions_switching_and_levels_each_matter() {
    let guarding = Plan {
        heals: false,
        ..SENSIBLE
    };
    let by_guarding_alone = wins(&games(1, guarding, 1));
    assert!(wins(&SENSIBLE_GAMES[0]) > by_guarding_alone + 25);
    let better = [
        Plan {
            switches: true,
            ..guarding
        },
        Plan {
            trains: true,
            ..guarding
        },
    ];
    for plan in better {
        assert!(
            wins(&games(1, plan, 1)) > by_guarding_alone + 25,
            "{plan:?}"
        );
    }
}

#[test]
fn a_sensible_player_sees_the_ending_within_300_lines_that_fit_the_screen() {
    for games in &*SENSIBLE_GAMES {
        for game in games {
            assert!(
                has_ended(game) && game.typed.len() <= 300,
                "{}",
                game.screen
            );
            for line in game.screen.lines() {
                assert!(line.len() <= 80 && !line.ends_with(' '), "{line:?}");
            }
        }
    }
}

/// A save in which ann owns every species, and the shop is sold out.
fn write_save(folder: &Path, oc: &str, done: &str, species: &[&str], level: u64) {
    let users = format!("id;username;password;role;oc;missions_done\n1;ann;pw;agent;{oc};{done}\n");
    let mut all = String::from("id;type;atk_power;def_power;hp\n");
    let mut owned = String::from("user_id;monster_id;level\n");
    for (id, stats) in species.iter().enumerate() {
        all += &format!("{id};Beast{id};{stats}\n");
        owned += &format!("1;{id};{level}\n");
    }
    let files = [
        ("user.csv", users.as_str()),
        ("monster.csv", &all),
        ("monster_inventory.csv", &owned),
        ("item_shop.csv", "type;stock;price\nhealing;0;5\n"),
    ];
    write_files(&folder.join("data/data1"), files);
}

#[test]
fn no_world_makes_a_mission_impossible() {
    let most = "1000000000000000";
    let giant = format!("{most};{most};{most}");
    let wall = format!("1;50;{most}");
    let worlds: [&[&str]; 7] = [
        &[],
        &["20;10;100"],
        &["0;0;1"],
        &[&giant],
        &[&wall, &wall],
        &[&giant, "0;0;1", &wall],
        &["500;0;10", "20;50;900", "1;1;1", "30;30;30"],
    ];
    for species in worlds {
        for (oc, level) in [("0", 1), (most, 5)] {
            let folder = tempfile::tempdir().unwrap();
            write_save(folder.path(), oc, "", species, level);
            let game = play(folder.path(), 1, "login,ann,pw", BEST, 10);
            assert!(has_ended(&game), "{species:?} at level {level}");
        }
    }
}

/// Plays `answers` as ann, whose row of `user.csv` ends with `cells`, under the heading `columns`.
fn story_with_progress(folder: &Path, columns: &str, cells: &str, answers: &str) -> Assert {
    write_save(folder, "0", "", &["20;10;100"], 1);
    let users = format!("id;username;password;role;oc;{columns}\n1;ann;pw;agent;0;{cells}\n");
    write_files(folder, [("data/data1/user.csv", users)]);
    let mut owca = program("owca", folder);
    owca.args(["--story", "--seed", "1"]);
    owca.write_stdin(format!("login\nann\npw\n{answers}"))
        .assert()
}

#[test]
fn progress_is_read_as_the_other_columns_are() {
    for (columns, cells, mission) in [
        ("missions_done", "3", 4),
        ("missions_done", "", 1),
        ("missions_done", "5.0", 6),
        ("missions_done", "5,00", 6),
        ("missions_done", "5.00E+00", 6),
        ("Missions_Done", "5", 6),
        ("MISSIONS DONE", "2.0", 3),
        ("Missions_Done;missions_done", "5;1", 6),
    ] {
        let folder = tempfile::tempdir().unwrap();
        story_with_progress(folder.path(), columns, cells, "")
            .stdout(contains(format!("Mission {mission} of 6")))
            .stderr(contains("missions_done").not());
    }
}

#[test]
fn progress_that_makes_no_sense_is_a_warning_and_the_story_starts_again() {
    for cell in ["soon", "-1", "7", "1e99", "2.5", "1.000"] {
        let folder = tempfile::tempdir().unwrap();
        let warning = format!("data/data1/user.csv: your missions_done is \"{cell}\"");
        story_with_progress(folder.path(), "missions_done", cell, "")
            .stdout(contains("Mission 1 of 6"))
            .stderr(contains(warning));
    }
}

#[test]
fn progress_is_saved_in_the_column_that_it_came_from() {
    let folder = tempfile::tempdir().unwrap();
    // The shop is sold out, so one visit completes mission 2.
    story_with_progress(
        folder.path(),
        "Missions Done",
        "1.0",
        "shop\nback\nsave\n\n",
    )
    .success();
    assert_eq!(
        fs::read_to_string(folder.path().join("data/data1/user.csv")).unwrap(),
        "id;username;password;role;oc;Missions Done\n1;ann;pw;agent;30;2\n"
    );
}

#[test]
fn mission_without_the_story_names_the_flag_on_stderr() {
    let folder = tempfile::tempdir().unwrap();
    let mut owca = program("owca", folder.path());
    let run = owca.write_stdin("Mission\n").assert();
    run.stderr(contains("--story"))
        .stdout(contains("Unknown command.").and(contains("--story").not()));
}

#[test]
fn a_game_without_the_story_keeps_the_column() {
    let folder = tempfile::tempdir().unwrap();
    write_save(folder.path(), "0", "4", &["20;10;100"], 1);
    let output = play_owca(folder.path(), 1, "register\nbob\npw\n1\nmission\nsave\n\n");
    assert!(output.contains("> mission\nUnknown command."));
    assert_eq!(
        fs::read_to_string(folder.path().join("data/data1/user.csv")).unwrap(),
        "id;username;password;role;oc;missions_done\n1;ann;pw;agent;0;4\n2;bob;pw;agent;0;\n"
    );
}
