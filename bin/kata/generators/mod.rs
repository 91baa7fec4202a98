//! Random valid inputs, for `stress`, `grade` and `export`. Each kata has a file here with a
//! `generate`, which makes an input and plays it on the reference solution, in this process.

mod bot;
mod choices;
mod owca_save;
mod played;
mod scope;
#[cfg(test)]
mod tests;

pub mod owca;
pub mod priest;
pub mod valley;

pub use self::choices::Choices;
pub use self::played::Played;
pub use self::scope::Scope;

/// Takes the choices, what the input may use, and the game's seed.
pub type Generator = fn(&mut Choices, &Scope, i64) -> anyhow::Result<Played>;
