//! The human player, who is asked whether to roll again.

use super::optimal::Chances;
use super::player::Strategy;
use super::position::Position;
use super::table::Table;
use crate::error::Stop;

#[derive(Debug, Clone, Copy)]
pub struct Human {
    /// Whether to print the best choice before each question. The flag `--hint` sets this.
    pub wants_hints: bool,
}

impl Strategy for Human {
    fn rolls_again(&self, table: &mut Table<'_>, position: Position) -> Result<bool, Stop> {
        if self.wants_hints {
            let chances = table.chances(position);
            table.console.say(hint_text(chances));
        }
        table.console.ask_yes_or_no("Roll again? (y/n)")
    }
}

fn hint_text(chances: Chances) -> String {
    let advice = if chances.favour_rolling() {
        "roll"
    } else {
        "hold"
    };
    let (roll, hold) = (100.0 * chances.roll, 100.0 * chances.hold);
    format!("Hint: {advice} ({roll:.1}% to win by rolling, {hold:.1}% by holding).")
}
