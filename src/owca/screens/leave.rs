//! How a screen ends early.
//!
//! A screen is the code for one dialogue. It can end early in three ways: the player types `back`,
//! a rule of the game refuses the player's choice, or the input ends. Checking for all three after
//! every line would make the code hard to read. So a screen returns `Result<_, Leave>`, and each
//! `?` in it can leave the screen. The nearest menu, or the command prompt, then passes the `Leave`
//! to `Game::finish_screen`.

use crate::error::Stop;
use crate::owca::rules::refusal::Refusal;

#[derive(Debug)]
pub enum Leave {
    /// The player typed `back` or said no. A screen also returns this after it has printed its own
    /// message about a failure.
    Back,
    Refused(Refusal),
    /// The game cannot ask any more questions, because the input ended or an error happened.
    Stopped(Stop),
}

// The `?` operator calls `from` to convert an error to another type. These two `impl` blocks let
// `?` turn a rule's `Refusal`, or the console's `Stop`, into a `Leave`.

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
