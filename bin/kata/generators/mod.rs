//! Makes random valid inputs for `stress`, `grade` and `export`. Each kata has a file here with a
//! function `generate`. That function makes an input, and runs this project's own solution on that
//! input, inside this process.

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
pub use self::played::PlayedGame;
pub use self::scope::Scope;

/// A generator takes a source of random numbers, the features that the input may use, and the
/// game's seed.
pub type Generator = fn(&mut Choices, &Scope, i64) -> anyhow::Result<PlayedGame>;
