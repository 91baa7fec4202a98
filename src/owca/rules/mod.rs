//! The rules of O.W.C.A. Nothing here prints, asks or touches a file.
//!
//! Most rules are methods of [`World`], each in the file of its feature. A rule checks everything
//! before it changes anything, so a [`Refusal`] leaves the world as it was.

mod accounts;
pub mod arena;
pub mod battle;
mod fight;
mod inventory;
mod item;
pub mod jackpot;
mod lab;
mod monster;
mod refusal;
mod shop;
mod table;
mod world;

pub use self::fight::{damage, Fighter, Hit};
pub use self::item::Item;
pub use self::monster::{stat_at_level, Monster, Species, SpeciesId, Stats, MAX_DEF, MAX_LEVEL};
pub use self::refusal::Refusal;
pub use self::table::{Row, Table};
pub use self::world::{Goods, Holding, Offer, Owned, Role, User, UserId, World};

/// The largest number in a world. A gain past it stops there.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000;

/// The most characters in the name of a new user or species.
pub const LONGEST_NAME: usize = 32;

/// Adds, stopping at [`MAX_NUMBER`].
pub fn gain(amount: &mut u64, more: u64) {
    *amount = (*amount + more).min(MAX_NUMBER);
}

/// Whether `name` is 1 to `longest` of `A-Z a-z 0-9 _ -`.
pub fn is_plain_name(name: &str, longest: usize) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    (1..=longest).contains(&name.len()) && name.chars().all(is_plain)
}
