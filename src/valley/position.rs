//! The state of a game: both scores, and the points of the current turn.

/// The score that wins.
pub const GOAL: usize = 100;

/// The numbers that a player needs to decide whether to roll again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Position {
    /// The player's score before this turn.
    pub score: usize,
    /// The other player's score.
    pub opponent: usize,
    /// The sum of this turn's rolls.
    pub turn_total: usize,
}

impl Position {
    pub(crate) fn start_of_turn(score: usize, opponent: usize) -> Position {
        Position {
            score,
            opponent,
            turn_total: 0,
        }
    }
}
