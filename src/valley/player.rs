//! A player and the rules of one turn.
//!
//! In Java, `Human` and `Computer` would extend `Player`. Rust has no inheritance, so a player
//! *has* the one thing in which they differ: a [`Strategy`].

use super::{Position, Table, GOAL};
use crate::console::{Console, Stop, Style};

/// A way to choose between rolling and holding.
pub(super) trait Strategy {
    fn rolls_again(&self, table: &mut Table<'_>, position: Position) -> Result<bool, Stop>;
}

pub struct Player {
    pub name: String,
    pub score: usize,
    strategy: Box<dyn Strategy>,
}

impl Player {
    pub(super) fn new(name: &str, strategy: impl Strategy + 'static) -> Player {
        Player {
            name: name.to_string(),
            score: 0,
            strategy: Box::new(strategy),
        }
    }

    /// Rolls until a 1 comes up or the player holds.
    pub(super) fn take_turn(&mut self, table: &mut Table<'_>, opponent: usize) -> Result<(), Stop> {
        let mut position = Position {
            score: self.score,
            opponent,
            turn_total: 0,
        };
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
        let face = table.die.roll();
        if face == 1 {
            table
                .console
                .say_in(Style::Red, format!("{} rolls 1. Turn lost.", self.name));
            return None;
        }
        let turn_total = turn_total + face;
        table.console.say(format!(
            "{} rolls {face}. Turn total: {turn_total}.",
            self.name
        ));
        Some(turn_total)
    }

    pub fn print_score(&self, console: &mut Console<'_>) {
        console.say(format!("{}'s score: {}.", self.name, self.score));
    }
}
