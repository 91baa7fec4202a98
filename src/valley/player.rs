//! A player and the rules of one turn.
//!
//! In Java, `Human` and `Computer` would be subclasses of `Player`. Rust has no inheritance. So
//! each `Player` contains a [`Strategy`], which is the only part that differs between a human and
//! the computer.

use super::position::{Position, GOAL};
use super::table::Table;
use crate::console::{Console, Style};
use crate::error::Stop;

/// A way to choose between rolling again and holding.
pub trait Strategy {
    fn rolls_again(&self, table: &mut Table<'_>, position: Position) -> Result<bool, Stop>;
}

pub struct Player {
    pub name: String,
    pub score: usize,
    /// A value of any type that implements `Strategy`. Those types have different sizes, so the
    /// value must be in a `Box`.
    strategy: Box<dyn Strategy>,
}

impl Player {
    /// Makes a player with score 0. `'static` means that `strategy` does not borrow any local
    /// variable. So the player can keep the strategy for any length of time.
    pub fn new(name: &str, strategy: impl Strategy + 'static) -> Player {
        Player {
            name: name.to_string(),
            score: 0,
            strategy: Box::new(strategy),
        }
    }

    /// Plays one turn: rolls until the die shows 1, or until the player stops and keeps the points.
    pub fn take_turn(&mut self, table: &mut Table<'_>, opponent: usize) -> Result<(), Stop> {
        let mut position = Position::start_of_turn(self.score, opponent);
        while let Some(turn_total) = self.roll_die(table, position.turn_total) {
            position.turn_total = turn_total;
            let has_won = self.score + turn_total >= GOAL;
            if has_won || !self.strategy.rolls_again(table, position)? {
                table.console.say(format!("{} holds.", self.name));
                self.score += turn_total;
                break;
            }
        }
        Ok(())
    }

    /// Rolls once. Returns the new total of this turn's points, or `None` if the die shows 1.
    fn roll_die(&self, table: &mut Table<'_>, turn_total: usize) -> Option<usize> {
        let name = &self.name;
        let face = table.die.roll();
        let console = &mut table.console;
        if face == 1 {
            console.say_styled(Style::Red, format!("{name} rolls 1. Turn lost."));
            return None;
        }
        let turn_total = turn_total + face;
        console.say(format!("{name} rolls {face}. Turn total: {turn_total}."));
        Some(turn_total)
    }

    pub fn print_score(&self, console: &mut Console<'_>) {
        console.say(format!("{}'s score: {}.", self.name, self.score));
    }
}
