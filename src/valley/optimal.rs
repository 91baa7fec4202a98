//! Computes the strategy with the best chance of winning, in a few milliseconds. It follows the
//! paper "Optimal Play of the Dice Game Pig" (Neller and Presser, 2004).
//!
//! P(i, j, k) is the chance of winning for a player with score i, when the opponent has score j and
//! the player has k points in this turn. P is 1 if i + k reaches the goal. Otherwise P is the
//! larger of the chances after holding (ending the turn) and after rolling:
//!
//! ```text
//! hold = 1 - P(j, i + k, 0)
//! roll = (1 - P(j, i, 0) + P(i, j, k + 2) + ... + P(i, j, k + 6)) / 6
//! ```
//!
//! Scores never go down, so the code solves the high scores first. For each pair of scores, only x
//! = P(i, j, 0) and y = P(j, i, 0) are then unknown, and each depends on the other. The graph of x
//! against y is made of straight pieces, and so is the graph of y against x. The code guesses x and
//! y, and finds the straight line of each graph at that guess. The point where the two lines cross
//! is the next guess. This is Newton's method.

use super::position::Position;

/// A computed chance is accepted when its error is smaller than this. That is exact enough: in a
/// game to 100, the chances after rolling and after holding always differ by at least 2.7e-8.
const TOLERANCE: f64 = 1e-12;

/// The chances of winning after rolling again and after holding (ending the turn), if both players
/// then play perfectly.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Chances {
    /// The chance of winning if the player rolls once more.
    pub roll: f64,
    /// The chance of winning if the player stops rolling and keeps the turn's points.
    pub hold: f64,
}

impl Chances {
    /// Whether rolling again gives a better chance of winning than stopping.
    pub fn favour_rolling(self) -> bool {
        self.roll > self.hold
    }
}

/// The perfect strategy. It can give the chances of winning in every position of the game.
///
/// ```
/// use game_katas::valley::{Optimal, Position};
///
/// let optimal = Optimal::solve(100);
/// let at = |turn_total| optimal.chances(Position { score: 0, opponent: 0, turn_total });
/// assert_eq!(format!("{:.4}", at(0).roll), "0.5306"); // starting is an advantage
/// assert!(at(20).favour_rolling());
/// assert!(!at(21).favour_rolling());
/// ```
#[derive(Debug)]
pub struct Optimal {
    goal: usize,
    /// `start[i][j]` is the chance of winning at the start of a turn, with score i against score j.
    /// Chances in the middle of a turn are not stored; they are computed when needed.
    start: Vec<Vec<f64>>,
}

/// A chance of winning that is computed from a guess. The guessed value is the opponent's chance of
/// winning after the player rolls a 1.
#[derive(Debug, Clone, Copy)]
struct Estimate {
    value: f64,
    /// How fast `value` changes when the guess changes: its derivative.
    slope: f64,
}

impl Estimate {
    /// An exactly known chance. It does not depend on the guessed value, so its slope is 0.
    fn from_known_chance(value: f64) -> Estimate {
        Estimate { value, slope: 0.0 }
    }
}

impl Optimal {
    /// Computes the perfect strategy for a game in which `goal` points win.
    pub fn solve(goal: usize) -> Optimal {
        let mut optimal = Optimal {
            goal,
            start: vec![vec![0.0; goal]; goal],
        };
        for i in (0..goal).rev() {
            // The answer for one pair of scores is a good first guess for the next pair.
            let mut guess = (0.5, 0.5);
            for j in (i..goal).rev() {
                guess = optimal.solve_pair(i, j, guess);
                (optimal.start[i][j], optimal.start[j][i]) = guess;
            }
        }
        optimal
    }

    /// The chances in a position where nobody has reached the goal.
    ///
    /// # Panics
    ///
    /// Panics if the opponent's score has reached the goal, or if the player's score plus the turn
    /// total has reached it.
    pub fn chances(&self, position: Position) -> Chances {
        let opponents_chance = &self.start[position.opponent];
        let after_rolled_1 = opponents_chance[position.score];
        let after_hold = opponents_chance[position.score + position.turn_total];
        Chances {
            roll: self.chance_by_rolling(position, after_rolled_1).value,
            hold: 1.0 - after_hold,
        }
    }

    /// Finds two chances of winning at the start of a turn: x for score `i` against `j`, and y for
    /// score `j` against `i`. It improves `guess` until both errors are small enough.
    fn solve_pair(&self, i: usize, j: usize, guess: (f64, f64)) -> (f64, f64) {
        let (mut x, mut y) = guess;
        loop {
            // Compute x from the guess for y, and y from the guess for x.
            let mine = self.chance_by_rolling(Position::start_of_turn(i, j), y);
            let theirs = self.chance_by_rolling(Position::start_of_turn(j, i), x);
            let (x_error, y_error) = (mine.value - x, theirs.value - y);
            if x_error.abs() < TOLERANCE && y_error.abs() < TOLERANCE {
                return (x, y);
            }
            // Improve the guess by the `x_step` and `y_step` that solve these two equations:
            //     x_step = x_error + mine.slope * y_step
            //     y_step = y_error + theirs.slope * x_step
            let divisor = 1.0 - mine.slope * theirs.slope;
            x += (x_error + mine.slope * y_error) / divisor;
            y += (y_error + theirs.slope * x_error) / divisor;
        }
    }

    /// The chance of winning if the player rolls now. `opponent_after_1` is the opponent's chance
    /// of winning if the roll is a 1.
    ///
    /// The chance at one turn total depends on the chances at higher turn totals. So the loop
    /// starts one point below the goal, where any higher total wins, and goes down one point at a
    /// time.
    fn chance_by_rolling(&self, position: Position, opponent_after_1: f64) -> Estimate {
        let lost_turn = Estimate {
            value: 1.0 - opponent_after_1,
            slope: -1.0,
        };
        // The chances with 1, 2, 3, 4, 5 and 6 more points.
        let mut ahead = [Estimate::from_known_chance(1.0); 6];
        let points_now = position.score + position.turn_total;
        for points in (points_now + 1..self.goal).rev() {
            let roll = average_chance(lost_turn, ahead);
            let hold = Estimate::from_known_chance(1.0 - self.start[position.opponent][points]);
            let best = if roll.value > hold.value { roll } else { hold };
            // The loop now goes one point lower, so `best` becomes the chance with 1 more point.
            ahead = [best, ahead[0], ahead[1], ahead[2], ahead[3], ahead[4]];
        }
        average_chance(lost_turn, ahead)
    }
}

/// The average chance of winning over the six faces of the die. A 1 gives `lost_turn`, and each
/// other face gives `ahead[face - 1]`.
fn average_chance(lost_turn: Estimate, ahead: [Estimate; 6]) -> Estimate {
    let mut sum = lost_turn;
    for face in (2..=6).rev() {
        sum.value += ahead[face - 1].value;
        sum.slope += ahead[face - 1].slope;
    }
    Estimate {
        value: sum.value / 6.0,
        slope: sum.slope / 6.0,
    }
}
