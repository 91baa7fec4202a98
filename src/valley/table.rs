//! The table that the two players sit at: what they share.
//!
//! In Java each player would keep a reference to the die. In Rust only one holder at a time may
//! change a thing, so the game owns the table and lends it to whoever's turn it is.

use std::cell::OnceCell;

use super::die::Die;
use super::optimal::{Chances, Optimal};
use super::position::{Position, GOAL};
use crate::console::Console;

pub struct Table<'a> {
    pub console: Console<'a>,
    pub die: Die,
    /// Empty until somebody asks for the chances, which in most games nobody does.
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
