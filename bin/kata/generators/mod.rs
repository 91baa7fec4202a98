//! Makes random valid inputs for `stress`, `grade` and `export`. Each kata has a file here with a
//! function `generate`. That function makes an input, and runs the reference solution on it inside
//! this process.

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

/// A generator takes the choices, the features that the input may use, and the game's seed.
pub type Generator = fn(&mut Choices, &Scope, i64) -> anyhow::Result<Played>;
