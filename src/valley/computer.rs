//! The computer's two strategies.

use super::player::Strategy;
use super::position::Position;
use super::table::Table;
use crate::error::Stop;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Computer {
    /// Rolls again while the turn total is under 20. Five faces of the die gain 4 on average, and
    /// the sixth loses the turn total. So a roll gains more than it risks while that total is under
    /// 5 x 4.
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
