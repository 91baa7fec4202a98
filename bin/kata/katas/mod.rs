//! A kata is one assignment: its statement, its steps, its cases and its generator. Three katas are
//! built into the tool. A teacher's folder of cases is a kata too, but it has no generator.

mod case;
mod folder;
pub mod handout;
mod kata;
mod pairing;
pub mod questions;
pub mod starter;
pub mod statement;
mod steps;

pub use self::case::Case;
pub use self::kata::{is_built_in, names, Kata};
