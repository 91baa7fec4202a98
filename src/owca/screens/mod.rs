//! The screens. A screen is the code for one dialogue with the player: it asks a question, calls a
//! rule, and prints the result. Only the rules decide what happens in the game.
//!
//! Read `leave.rs` first, which explains how a screen ends early. Then read `prompt.rs`, which
//! opens the screen for each command.

// Helpers that the screens share. `show` is first because it defines the macro `row!`, and a macro
// can be used only after its definition.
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
