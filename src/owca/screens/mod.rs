//! The dialogues. Each screen asks, calls a rule, and prints what the rule gave. None decides
//! anything about the game.
//!
//! Start at `leave`, which says how a screen is left, and `prompt`, which leads to all the others.

// What every screen uses. `show` is first, because a macro can only be used below where it is made.
#[macro_use]
pub mod show;
pub mod ask;
pub mod game;
pub mod leave;

pub mod accounts;
pub mod arena;
pub mod battle;
pub mod fight;
pub mod help;
pub mod inventory;
pub mod jackpot;
pub mod lab;
pub mod monster_admin;
pub mod password;
pub mod prompt;
pub mod recovery;
pub mod saving;
pub mod shelves;
pub mod shop;
pub mod shop_admin;
