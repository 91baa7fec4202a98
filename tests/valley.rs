//! Valley: the assignment's example, random games, and the optimal strategy against values that
//! were found without it.

use std::sync::LazyLock;

use game_katas::valley::{Optimal, Position};
use rand::prelude::*;

use crate::plain_pig::value_iteration;
use crate::support::{numbers, play_valley, scenarios};

#[test]
fn the_assignments_example_scores_19_23_39_23() {
    let args = "--seed 1 --players Alice,Bob --dice 3,5,3,6,2,5,4,6,6,2,5,3,3,5,4,4,6,1";
    let output = play_valley(args, "y\ny\ny\ny\nn\n".repeat(3) + "y\ny\n");
    let scores: Vec<_> = output
        .lines()
        .filter(|line| line.contains("score"))
        .take(4)
        .collect();
    assert_eq!(
        scores,
        [
            "Alice's score: 19.",
            "Bob's score: 23.",
            "Alice's score: 39.",
            "Bob's score: 23."
        ]
    );
}

#[test]
fn a_score_grows_only_by_a_held_turn_total() {
    for (seed, mut rng) in scenarios(100) {
        let answers = ["y\n", "y\n", "y\n", "n\n", "\n", "what\n"];
        let input: String = (0..200)
            .map(|_| *answers.choose(&mut rng).unwrap())
            .collect();
        let output = play_valley(&format!("--seed {seed}"), &input);
        assert_eq!(
            output,
            play_valley(&format!("--seed {seed}"), &input),
            "seed {seed}"
        );
        assert!(output.ends_with("Goodbye.\n"), "seed {seed}");

        let (mut scores, mut turn_total) = ([0, 0], 0);
        for line in output.lines() {
            let score = &mut scores[usize::from(line.starts_with("Human"))];
            if line.contains(" rolls ") {
                turn_total += numbers(line)[0];
            } else if line.ends_with(" holds.") {
                *score += turn_total;
            } else if line.contains("'s score") {
                assert_eq!(numbers(line), [*score], "seed {seed}");
                turn_total = 0;
            } else if line.contains(" wins, ") {
                assert!(*score >= 100 && numbers(line)[1] < 100, "seed {seed}");
                scores = [0, 0];
            }
        }
    }
}

static OPTIMAL: LazyLock<Optimal> = LazyLock::new(|| Optimal::solve(100));

fn rolls(score: usize, opponent: usize, turn_total: usize) -> bool {
    OPTIMAL
        .chances(Position {
            score,
            opponent,
            turn_total,
        })
        .favour_rolling()
}

fn positions(goal: usize) -> impl Iterator<Item = Position> {
    let pairs = (0..goal).flat_map(move |score| (0..goal).map(move |opponent| (score, opponent)));
    pairs.flat_map(move |(score, opponent)| {
        (0..goal - score).map(move |turn_total| Position {
            score,
            opponent,
            turn_total,
        })
    })
}

#[test]
fn optimal_matches_plain_value_iteration_on_smaller_goals() {
    for goal in [1, 2, 7, 30] {
        let (plain, fast) = (value_iteration(goal, 1e-13), Optimal::solve(goal));
        for position in positions(goal) {
            let Position {
                score: i,
                opponent: j,
                turn_total: k,
            } = position;
            let chances = fast.chances(position);
            let best = if k == 0 {
                chances.roll
            } else {
                chances.roll.max(chances.hold)
            };
            assert!(
                (best - plain.chance(i, j, k)).abs() < 1e-11,
                "P({i},{j},{k}) with goal {goal}"
            );
        }
    }
}

#[test]
fn optimal_has_the_known_chances() {
    let start = |score, opponent| {
        OPTIMAL
            .chances(Position {
                score,
                opponent,
                turn_total: 0,
            })
            .roll
    };
    assert_eq!(format!("{:.12}", start(0, 0)), "0.530592725274");
    assert_eq!(format!("{:.6}", start(0, 4)), "0.501595");
    assert!((start(99, 99) - 6.0 / 7.0).abs() < 1e-12);
}

#[test]
fn optimal_first_holds_at_the_known_totals() {
    let first_hold = |(score, opponent)| (1..).find(|k| !rolls(score, opponent, *k)).unwrap();
    assert_eq!(
        [(0, 0), (0, 30), (0, 50), (30, 0)].map(first_hold),
        [21, 24, 29, 17]
    );
}

#[test]
fn optimal_is_not_one_threshold_at_41_against_49() {
    let holds: Vec<usize> = (1..=28).filter(|k| !rolls(41, 49, *k)).collect();
    assert_eq!(holds, [22, 23, 24, 25, 26, 28]);
}

/// `choices[i][j][k]` is whether the optimal player rolls.
static CHOICES: LazyLock<Vec<Vec<Vec<bool>>>> = LazyLock::new(|| {
    let turn = |i, j| (0..100 - i).map(|k| k == 0 || rolls(i, j, k)).collect();
    (0..100)
        .map(|i| (0..100).map(|j| turn(i, j)).collect())
        .collect()
});

#[test]
fn optimal_rolls_in_271205_of_495000_states() {
    let choices = || CHOICES.iter().flatten().flat_map(|turn| &turn[1..]);
    assert_eq!(
        (choices().filter(|rolls| **rolls).count(), choices().count()),
        (271_205, 495_000)
    );
}

/// With both strategies fixed, a turn's chance is `a + b * (the chance after a rolled 1)`, so each
/// pair of scores is two linear equations.
#[test]
fn optimal_beats_hold20_by_the_known_margins() {
    fn turn(
        score: usize,
        rolls: impl Fn(usize) -> bool,
        after_hold: impl Fn(usize) -> f64,
    ) -> (f64, f64) {
        let mut lines = [(1.0, 0.0); 106];
        for k in (0..100 - score).rev() {
            let (a, b) = lines[k + 2..=k + 6]
                .iter()
                .fold((1.0, -1.0), |sum, line| (sum.0 + line.0, sum.1 + line.1));
            lines[k] = if rolls(k) {
                (a / 6.0, b / 6.0)
            } else {
                (1.0 - after_hold(score + k), 0.0)
            };
        }
        lines[0]
    }
    // Each is the mover's chance, by the optimal player's score and then hold20's.
    let (mut optimal, mut hold20) = (vec![[0.0; 100]; 100], vec![[0.0; 100]; 100]);
    for i in (0..100).rev() {
        for j in (0..100).rev() {
            let (a, b) = turn(i, |k| CHOICES[i][j][k], |held| hold20[held][j]);
            let (c, d) = turn(j, |k| k < 20, |held| optimal[i][held]);
            optimal[i][j] = (a + b * c) / (1.0 - b * d);
            hold20[i][j] = c + d * optimal[i][j];
        }
    }
    assert_eq!(
        format!("{:.6} {:.6}", optimal[0][0], 1.0 - hold20[0][0]),
        "0.571498 0.508342"
    );
}
