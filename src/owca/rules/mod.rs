//! The rules of O.W.C.A. Nothing here prints, asks or touches a file.
//!
//! A rule takes the state and a choice, and gives what happened or a `Refusal`. It checks
//! everything before it changes anything, so a refusal leaves the world as it was.
//!
//! Most rules are methods of `World`, each in the file of its feature: Rust lets one type have many
//! `impl` blocks. The tests at the end of each file are examples of its rules.

// What the game is made of.
pub mod item;
pub mod limits;
pub mod monster;
pub mod refusal;
pub mod world;

// What a player can do.
pub mod accounts;
pub mod arena;
pub mod battle;
pub mod coins;
pub mod fight;
pub mod fighter;
pub mod inventory;
pub mod jackpot;
pub mod lab;
pub mod monster_admin;
pub mod shop;
pub mod shop_admin;

#[cfg(test)]
mod examples;
