//! Where a game stands.

/// The score that wins.
pub const GOAL: usize = 100;

/// All that matters to a player who must roll or hold.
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
