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
//! Scores never fall, so high scores are solved first. That leaves P(i, j, 0) and P(j, i, 0)
//! depending only on each other, and each is made of straight pieces as a function of the other.
//! So guess both, find the two lines through the guess, and move to where they cross.

use super::Position;

/// The closest call in a game to 100 is decided by 2.7e-8, which is far more than this.
const TOLERANCE: f64 = 1e-12;

/// The chance of winning after each choice, if both play their best from then on.
#[derive(Clone, Copy)]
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
pub struct Optimal {
    goal: usize,
    /// `start[i][j]` is P(i, j, 0). The rest of a turn is worked out again when it is asked for.
    start: Vec<Vec<f64>>,
}

/// A chance of winning, and how fast it changes with the opponent's chance after a rolled 1.
#[derive(Clone, Copy)]
struct Line {
    value: f64,
    slope: f64,
}

impl Optimal {
    /// Solves the game that is won at `goal` points.
    pub fn solve(goal: usize) -> Optimal {
        let mut optimal = Optimal {
            goal,
            start: vec![vec![0.0; goal]; goal],
        };
        for i in (0..goal).rev() {
            // A pair's answer is a good first guess for its neighbour.
            let mut guess = (0.5, 0.5);
            for j in (i..goal).rev() {
                guess = optimal.solve_pair(i, j, guess);
                (optimal.start[i][j], optimal.start[j][i]) = guess;
            }
        }
        optimal
    }

    /// The chances in a position where nobody has reached the goal, turn total included.
    pub fn chances(&self, position: Position) -> Chances {
        let Position {
            score,
            opponent,
            turn_total,
        } = position;
        let roll = self.roll(position, self.start[opponent][score]).value;
        Chances {
            roll,
            hold: 1.0 - self.start[opponent][score + turn_total],
        }
    }

    /// Finds x = P(i, j, 0) and y = P(j, i, 0), starting from a guess.
    fn solve_pair(&self, i: usize, j: usize, (mut x, mut y): (f64, f64)) -> (f64, f64) {
        loop {
            let mine = self.roll(
                Position {
                    score: i,
                    opponent: j,
                    turn_total: 0,
                },
                y,
            );
            let theirs = self.roll(
                Position {
                    score: j,
                    opponent: i,
                    turn_total: 0,
                },
                x,
            );
            let (x_error, y_error) = (mine.value - x, theirs.value - y);
            if x_error.abs().max(y_error.abs()) < TOLERANCE {
                return (x, y);
            }
            // Moving x moves y along its line, which moves x again. This step allows for that.
            let feedback = 1.0 - mine.slope * theirs.slope;
            x += (x_error + mine.slope * y_error) / feedback;
            y += (y_error + theirs.slope * x_error) / feedback;
        }
    }

    /// The chance of winning by rolling, given the opponent's chance after a rolled 1. One pass
    /// finds it, from the highest turn total down.
    fn roll(&self, position: Position, opponent_after_1: f64) -> Line {
        let lost_turn = Line {
            value: 1.0 - opponent_after_1,
            slope: -1.0,
        };
        let won = Line {
            value: 1.0,
            slope: 0.0,
        };
        // `ahead[n]` is the chance with a turn total that is n + 1 higher.
        let mut ahead = [won; 6];
        let lowest = position.score + position.turn_total;
        for opponent_after_hold in self.start[position.opponent][lowest + 1..self.goal]
            .iter()
            .rev()
        {
            let roll = average(lost_turn, ahead);
            let hold = Line {
                value: 1.0 - opponent_after_hold,
                slope: 0.0,
            };
            let best = if roll.value > hold.value { roll } else { hold };
            ahead = [best, ahead[0], ahead[1], ahead[2], ahead[3], ahead[4]];
        }
        average(lost_turn, ahead)
    }
}

/// The average over the die's six faces.
fn average(lost_turn: Line, ahead: [Line; 6]) -> Line {
    // A 1 loses the turn, so it stands in for `ahead[0]`.
    let mut sum = lost_turn;
    for line in ahead[1..].iter().rev() {
        sum.value += line.value;
        sum.slope += line.slope;
    }
    Line {
        value: sum.value / 6.0,
        slope: sum.slope / 6.0,
    }
}
