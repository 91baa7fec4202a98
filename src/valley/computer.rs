//! The computer's two strategies.

use super::player::Strategy;
use super::position::Position;
use super::table::Table;
use crate::error::Stop;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Computer {
    /// Rolls again while the points of this turn are under 20. The five faces from 2 to 6 add 4
    /// points on average, and a 1 loses all the turn's points. So below 5 x 4 = 20 points, a roll
    /// gains more than it loses on average.
    Hold20,
    /// Plays for the best chance of winning, which is not the same as the most points.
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
