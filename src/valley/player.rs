//! A player and the rules of one turn.
//!
//! In Java, `Human` and `Computer` would extend `Player`. Rust has no inheritance, so a player
//! *has* the one thing in which they differ: a [`Strategy`].

use super::position::{Position, GOAL};
use super::table::Table;
use crate::console::{Console, Style};
use crate::error::Stop;

/// A way to choose between rolling and holding.
pub trait Strategy {
    fn rolls_again(&self, table: &mut Table<'_>, position: Position) -> Result<bool, Stop>;
}

pub struct Player {
    pub name: String,
    pub score: usize,
    /// Any type that implements the trait. They differ in size, so it is kept in a `Box`.
    strategy: Box<dyn Strategy>,
}

impl Player {
    /// `'static` says that the strategy borrows nothing, so the player can keep it as long as it
    /// needs.
    pub fn new(name: &str, strategy: impl Strategy + 'static) -> Player {
        Player {
            name: name.to_string(),
            score: 0,
            strategy: Box::new(strategy),
        }
    }

    /// Rolls until a 1 comes up or the player holds.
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

    /// Gives the new turn total, or `None` if the turn is lost.
    fn roll_die(&self, table: &mut Table<'_>, turn_total: usize) -> Option<usize> {
        let name = &self.name;
        let face = table.die.roll();
        let console = &mut table.console;
        if face == 1 {
            console.say_in(Style::Red, format!("{name} rolls 1. Turn lost."));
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
