//! The human's strategy: ask them.

use super::player::Strategy;
use super::{Chances, Position, Table};
use crate::console::{yes_or_no, Stop};

#[derive(Clone, Copy)]
pub struct Human {
    pub hints: bool,
}

impl Strategy for Human {
    fn rolls_again(&self, table: &mut Table<'_>, position: Position) -> Result<bool, Stop> {
        if self.hints {
            let chances = table.chances(position);
            table.console.say(hint(chances));
        }
        table.console.ask_until("Roll again? (y/n)", yes_or_no)
    }
}

fn hint(chances: Chances) -> String {
    let advice = if chances.favour_rolling() {
        "roll"
    } else {
        "hold"
    };
    let (roll, hold) = (100.0 * chances.roll, 100.0 * chances.hold);
    format!("Hint: {advice} ({roll:.1}% to win by rolling, {hold:.1}% by holding).")
}
