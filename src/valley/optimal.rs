//! Computes the strategy with the best chance of winning, in a few milliseconds. It follows the
//! paper "Optimal Play of the Dice Game Pig" (Neller and Presser, 2004).
//!
//! P(i, j, k) is the chance of winning for a player with score i, when the opponent has score j and
//! the player has k points in this turn. P is 1 if i + k reaches the goal. Otherwise P is the
//! larger of the chances after holding and after rolling:
//!
//! ```text
//! hold = 1 - P(j, i + k, 0)
//! roll = (1 - P(j, i, 0) + P(i, j, k + 2) + ... + P(i, j, k + 6)) / 6
//! ```
//!
//! Scores never go down, so the code computes the chances for high scores first. For a pair of
//! scores i and j, two chances are then still unknown: x = P(i, j, 0) and y = P(j, i, 0). The
//! formula for x needs y, and the formula for y needs x. So the code starts with a guess for both.
//! Near the guess, the graph of each formula is a straight line. The point where the two lines
//! cross is the next, better guess. This way of improving a guess is called Newton's method.

use super::position::Position;

/// The code stops improving a guessed chance of winning when its error is smaller than this. That
/// is exact enough to choose between rolling and stopping. In a game to 100, the chances of those
/// two choices always differ by at least 2.7e-8, which is much more than this error.
const TOLERANCE: f64 = 1e-12;

/// The chances of winning after rolling again and after holding, if both players then play
/// perfectly.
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
    /// `start_chances[i][j]` is the chance of winning at the start of a turn, with score i against
    /// score j. Chances in the middle of a turn are not stored; they are computed when needed.
    start_chances: Vec<Vec<f64>>,
}

/// The player's chance of winning, computed from a guess. If the player rolls a 1, the opponent's
/// turn starts. The guess is the opponent's chance of winning at that moment.
#[derive(Debug, Clone, Copy)]
struct Estimate {
    value: f64,
    /// How much `value` changes when the guess changes. For example, with a slope of -0.5, a guess
    /// that is 0.1 higher makes `value` 0.05 lower.
    slope: f64,
}

impl Estimate {
    /// Makes an `Estimate` for a chance that is known exactly. No guess can change such a chance,
    /// so its slope is 0.
    fn from_known_chance(value: f64) -> Estimate {
        Estimate { value, slope: 0.0 }
    }
}

impl Optimal {
    /// Computes the perfect strategy for a game in which `goal` points win.
    pub fn solve(goal: usize) -> Optimal {
        let mut optimal = Optimal {
            goal,
            start_chances: vec![vec![0.0; goal]; goal],
        };
        for i in (0..goal).rev() {
            // Similar scores have similar chances of winning. So the chances for one pair of scores
            // are used as the first guess for the next pair.
            let mut guess = (0.5, 0.5);
            for j in (i..goal).rev() {
                guess = optimal.solve_pair(i, j, guess);
                (optimal.start_chances[i][j], optimal.start_chances[j][i]) = guess;
            }
        }
        optimal
    }

    /// The chances of winning if the player rolls again, and if the player stops. Nobody may have
    /// reached the goal yet.
    ///
    /// # Panics
    ///
    /// Panics if the opponent's score has reached the goal, or if the player's score plus the turn
    /// total has reached it.
    pub fn chances(&self, position: Position) -> Chances {
        let opponents_chance = &self.start_chances[position.opponent];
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
            // Each player's chance of winning depends on the other player's chance. So compute a
            // new x from the guess for y, and a new y from the guess for x.
            let mine = self.chance_by_rolling(Position::start_of_turn(i, j), y);
            let theirs = self.chance_by_rolling(Position::start_of_turn(j, i), x);
            let (x_error, y_error) = (mine.value - x, theirs.value - y);
            if x_error.abs() < TOLERANCE && y_error.abs() < TOLERANCE {
                return (x, y);
            }
            // Now add `x_step` to x and `y_step` to y. Each step must correct its own error. But a
            // change of y also changes the right value of x, and the slope says how much. So the
            // code below solves these two equations:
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
    /// The chance with some number of points depends on the chances with more points. So the loop
    /// starts one point below the goal, where every roll except a 1 wins. Then it goes down one
    /// point at a time.
    fn chance_by_rolling(&self, position: Position, opponent_after_1: f64) -> Estimate {
        let lost_turn = Estimate {
            value: 1.0 - opponent_after_1,
            slope: -1.0,
        };
        // `ahead[0]` is the chance of winning with 1 more point than the loop's `points`,
        // `ahead[1]` with 2 more, and so on. At first, all six totals reach the goal, so each
        // chance is 1.
        let mut ahead = [Estimate::from_known_chance(1.0); 6];
        let points_now = position.score + position.turn_total;
        for points in (points_now + 1..self.goal).rev() {
            let roll = average_chance(lost_turn, ahead);
            let hold =
                Estimate::from_known_chance(1.0 - self.start_chances[position.opponent][points]);
            let best = if roll.value > hold.value { roll } else { hold };
            // In the next round of the loop, `points` is 1 lower. So each chance moves one place to
            // the right, and `best` becomes the chance with 1 more point.
            ahead = [best, ahead[0], ahead[1], ahead[2], ahead[3], ahead[4]];
        }
        average_chance(lost_turn, ahead)
    }
}

/// The average chance of winning over the six faces of the die. `lost_turn` is the chance after
/// rolling a 1. `ahead` has the chances with 1 to 6 more points. We do not use the first of those
/// chances, because rolling a 1 gives no point.
fn average_chance(lost_turn: Estimate, ahead: [Estimate; 6]) -> Estimate {
    let one = lost_turn;
    let [_, two, three, four, five, six] = ahead;
    Estimate {
        value: (one.value + two.value + three.value + four.value + five.value + six.value) / 6.0,
        slope: (one.slope + two.slope + three.slope + four.slope + five.slope + six.slope) / 6.0,
    }
}
