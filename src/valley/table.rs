//! The game table, with the things that both players share: the console, the die and the perfect
//! strategy.
//!
//! In Java, each player would keep a reference to the die. Rust allows only one `&mut` reference to
//! a value at a time. So the game owns the table, and each player borrows the table for one turn.

use std::cell::OnceCell;

use super::die::Die;
use super::optimal::{Chances, Optimal};
use super::position::{Position, GOAL};
use crate::console::Console;

/// The things that both players share, as if they sat at one table.
pub struct Table<'a> {
    pub console: Console<'a>,
    pub die: Die,
    /// The perfect strategy. It is computed only when it is first needed, because most games never
    /// use it.
    optimal: OnceCell<Optimal>,
}

impl<'a> Table<'a> {
    pub fn new(console: Console<'a>, die: Die) -> Table<'a> {
        Table {
            console,
            die,
            optimal: OnceCell::new(),
        }
    }

    pub fn chances(&self, position: Position) -> Chances {
        let optimal = self.optimal.get_or_init(|| Optimal::solve(GOAL));
        optimal.chances(position)
    }
}
