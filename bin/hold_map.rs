//! Draws where the optimal Pig player holds, for `docs/optimal-pig.md`.

use game_katas::valley::{Optimal, Position};

const GOAL: usize = 100;
const OPPONENT: usize = 30;
const HIGHEST_TOTAL: usize = 36;

fn main() {
    print!("{}", picture());
}

/// Public, so that a test can check the page against it.
pub fn picture() -> String {
    let optimal = Optimal::solve(GOAL);
    let mut picture = String::from("turn total\n");
    for turn_total in (1..=HIGHEST_TOTAL).rev() {
        let marks = (0..GOAL).map(|score| mark(&optimal, score, turn_total));
        let row: String = marks.collect();
        picture += &format!("{turn_total:>2} {}\n", row.trim_end());
    }
    let scores: String = (0..GOAL)
        .step_by(10)
        .map(|score| format!("{score:<10}"))
        .collect();
    picture += &format!("   {}\n", scores.trim_end());
    picture += &format!("   own score, against {OPPONENT}:");
    picture + "  # hold   . roll   (blank: already won)\n"
}

fn mark(optimal: &Optimal, score: usize, turn_total: usize) -> char {
    let position = Position {
        score,
        opponent: OPPONENT,
        turn_total,
    };
    if score + turn_total >= GOAL {
        ' '
    } else if optimal.chances(position).favour_rolling() {
        '.'
    } else {
        '#'
    }
}
