//! The computer's two strategies.

use super::player::Strategy;
use super::position::Position;
use super::table::Table;
use crate::error::Stop;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Computer {
    /// Rolls again while the points of this turn are under 20. The reason for 20: five faces of the
    /// die (2 to 6) add 2 + 3 + 4 + 5 + 6 = 20 points in total, and one face (1) loses the turn's
    /// points. So with fewer than 20 points, a roll gains more than it loses on average.
    Hold20,
    /// Always makes the choice with the best chance of winning. For example, it takes more risks
    /// when the opponent is close to winning.
    Optimal,
}

impl Strategy for Computer {
    fn rolls_again(&self, table: &mut Table<'_>, position: Position) -> Result<bool, Stop> {
        Ok(match self {
            Computer::Hold20 => position.turn_total < 20,
            Computer::Optimal => table.chances(position).favour_rolling(),
        })
    }
}
