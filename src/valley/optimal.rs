//! The strategy with the best chance of winning (Neller and Presser, "Optimal Play of the Dice
//! Game Pig", 2004), solved in milliseconds.
//!
//! Write P(i, j, k) for the chance of winning with score i, against score j, with turn total k. It
//! is 1 once i + k reaches the goal, and otherwise the larger of
//!
//! ```text
//! hold = 1 - P(j, i + k, 0)
//! roll = (1 - P(j, i, 0) + P(i, j, k + 2) + ... + P(i, j, k + 6)) / 6
//! ```
//!
//! Scores never fall, so high scores are solved first. Then the only unknowns are P(i, j, 0) and
//! P(j, i, 0), and each depends on the other. The graph of each, as a function of the other, is
//! made of straight pieces. So guess both, find the two straight lines at that guess, and take the
//! point where they cross as the next guess. This is Newton's method.

use super::position::Position;

/// The largest error that is accepted. In a game to 100, the chances of rolling and of holding
/// always differ by at least 2.7e-8, which is much more.
const TOLERANCE: f64 = 1e-12;

/// The chance of winning after each choice, if both play their best from then on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Chances {
    /// After rolling once more.
    pub roll: f64,
    /// After holding.
    pub hold: f64,
}

impl Chances {
    /// Whether the optimal player rolls.
    pub fn favour_rolling(self) -> bool {
        self.roll > self.hold
    }
}

/// The solved game.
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
    /// `start[i][j]` is P(i, j, 0). The rest of a turn is worked out again when it is asked for.
    start: Vec<Vec<f64>>,
}

/// A chance of winning that depends on a guess. The guess is the opponent's chance after the player
/// rolls a 1.
#[derive(Debug, Clone, Copy)]
struct Estimate {
    value: f64,
    /// How fast `value` changes when the guess changes: its derivative.
    slope: f64,
}

impl Estimate {
    /// A chance that does not depend on the guess.
    fn known(value: f64) -> Estimate {
        Estimate { value, slope: 0.0 }
    }
}

impl Optimal {
    /// Solves the game that is won at `goal` points.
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
    /// If the opponent's score, or the player's with the turn total, has reached the goal.
    pub fn chances(&self, position: Position) -> Chances {
        let opponents_chance = &self.start[position.opponent];
        let after_rolled_1 = opponents_chance[position.score];
        let after_hold = opponents_chance[position.score + position.turn_total];
        Chances {
            roll: self.roll(position, after_rolled_1).value,
            hold: 1.0 - after_hold,
        }
    }

    /// Finds x = P(i, j, 0) and y = P(j, i, 0), starting from a guess.
    fn solve_pair(&self, i: usize, j: usize, guess: (f64, f64)) -> (f64, f64) {
        let (mut x, mut y) = guess;
        loop {
            // Work out x from the guess for y, and y from the guess for x.
            let mine = self.roll(Position::start_of_turn(i, j), y);
            let theirs = self.roll(Position::start_of_turn(j, i), x);
            let (x_error, y_error) = (mine.value - x, theirs.value - y);
            if x_error.abs() < TOLERANCE && y_error.abs() < TOLERANCE {
                return (x, y);
            }
            // Move to where the two lines cross. That is the solution of these two equations:
            //     x_step = x_error + mine.slope * y_step
            //     y_step = y_error + theirs.slope * x_step
            let divisor = 1.0 - mine.slope * theirs.slope;
            x += (x_error + mine.slope * y_error) / divisor;
            y += (y_error + theirs.slope * x_error) / divisor;
        }
    }

    /// The chance of winning by rolling, given the opponent's chance after a rolled 1.
    ///
    /// It depends on the chances at the next few turn totals, and those on higher ones still. So
    /// this starts just under the goal, where every total ahead has won, and works down.
    fn roll(&self, position: Position, opponent_after_1: f64) -> Estimate {
        let lost_turn = Estimate {
            value: 1.0 - opponent_after_1,
            slope: -1.0,
        };
        // The chances with 1, 2, 3, 4, 5 and 6 more points.
        let mut ahead = [Estimate::known(1.0); 6];
        let points_now = position.score + position.turn_total;
        for points in (points_now + 1..self.goal).rev() {
            let roll = average(lost_turn, ahead);
            let hold = Estimate::known(1.0 - self.start[position.opponent][points]);
            let best = if roll.value > hold.value { roll } else { hold };
            // The next total is one point lower, so this total becomes the first one ahead of it.
            ahead = [best, ahead[0], ahead[1], ahead[2], ahead[3], ahead[4]];
        }
        average(lost_turn, ahead)
    }
}

/// The average over the die's six faces. A 1 gains no point but loses the turn.
fn average(lost_turn: Estimate, ahead: [Estimate; 6]) -> Estimate {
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
