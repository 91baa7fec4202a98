//! Makes random valid inputs for `kata stress`, `kata grade` and `kata export`. Each kata has a
//! file here with a function `generate`. That function makes an input. To get the right output, it
//! calls this project's own solution directly, and does not start another process.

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

pub use self::choices::RandomChoices;
pub use self::played::PlayedGame;
pub use self::scope::FeatureScope;

/// A function that makes one random input for a kata. It takes a source of random numbers, the game
/// features that the input may use, and the game's seed.
pub type InputGenerator = fn(&mut RandomChoices, &FeatureScope, i64) -> anyhow::Result<PlayedGame>;
