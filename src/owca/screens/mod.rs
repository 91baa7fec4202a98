//! The dialogues. Each screen asks, calls a rule, and prints.
//!
//! A player can leave a screen from any question, so every screen returns a [`Screen`] and `?`
//! carries the reason up to the nearest menu or to the command prompt.

// First, so that the modules below can use its `row!`.
#[macro_use]
mod show;

mod accounts;
mod arena;
mod ask;
mod battle;
mod fight;
mod help;
mod inventory;
mod jackpot;
mod lab;
mod monster_admin;
mod password;
mod prompt;
mod saving;
mod shelves;
mod shop;
mod shop_admin;

pub use self::prompt::play;

use super::rules::{Refusal, UserId, World};
use super::store::Place;
use crate::console::{Console, Stop, Style};
use crate::rng::Lcg;

/// Everything that a screen can reach.
pub struct Game<'a> {
    console: Console<'a>,
    world: World,
    rng: Lcg,
    /// The save that was opened, or written last.
    place: Place,
    /// What [`World::changes`] was at the last save.
    changes_saved: usize,
    visitor: Visitor,
}

#[derive(Clone, Copy)]
enum Visitor {
    Guest,
    Agent(UserId),
    Admin(UserId),
}

type Screen<T = ()> = Result<T, Leave>;

/// Why a screen ended early.
enum Leave {
    Back,
    Refused(Refusal),
    Stopped(Stop),
}

impl From<Refusal> for Leave {
    fn from(refusal: Refusal) -> Leave {
        Leave::Refused(refusal)
    }
}

impl From<Stop> for Leave {
    fn from(stop: Stop) -> Leave {
        Leave::Stopped(stop)
    }
}

impl<'a> Game<'a> {
    pub fn new(console: Console<'a>, world: World, rng: Lcg, place: Place) -> Game<'a> {
        Game {
            console,
            world,
            rng,
            place,
            changes_saved: 0,
            visitor: Visitor::Guest,
        }
    }

    /// Where `back` and refusals land. Gives what the screen gave, or `None` if it was left.
    fn catch<T>(&mut self, screen: impl FnOnce(&mut Self) -> Screen<T>) -> Result<Option<T>, Stop> {
        match screen(self) {
            Ok(value) => return Ok(Some(value)),
            Err(Leave::Back) => {}
            Err(Leave::Refused(refusal)) => self.console.say_in(Style::Red, refusal.to_string()),
            Err(Leave::Stopped(stop)) => return Err(stop),
        }
        Ok(None)
    }
}
