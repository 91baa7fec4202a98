//! Prints a chart for `docs/optimal-pig.md`. The chart shows when a perfect player of the dice game
//! Pig rolls again, and when that player holds (stops rolling and keeps the points).

use game_katas::valley::{Optimal, Position};

const GOAL: usize = 100;
const OPPONENT_SCORE: usize = 30;
const MAX_TURN_TOTAL: usize = 36;

fn main() {
    print!("{}", chart_text());
}

/// Returns the chart as text. It is public, so that a test can compare it with the chart in
/// `docs/optimal-pig.md`.
pub fn chart_text() -> String {
    let optimal = Optimal::solve(GOAL);
    let mut chart = String::from("turn total\n");
    for turn_total in (1..=MAX_TURN_TOTAL).rev() {
        let marks = (0..GOAL).map(|score| choice_symbol(&optimal, score, turn_total));
        let row: String = marks.collect();
        chart += &format!("{turn_total:>2} {}\n", row.trim_end());
    }
    let scores: String = (0..GOAL)
        .step_by(10)
        .map(|score| format!("{score:<10}"))
        .collect();
    chart += &format!("   {}\n", scores.trim_end());
    chart += &format!("   own score, against {OPPONENT_SCORE}:");
    chart + "  # hold   . roll   (blank: already won)\n"
}

/// The chart's symbol for one position: `.` means roll again, `#` means hold, and a space means
/// that the player has already won.
fn choice_symbol(optimal: &Optimal, score: usize, turn_total: usize) -> char {
    let position = Position {
        score,
        opponent: OPPONENT_SCORE,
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
