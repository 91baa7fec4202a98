//! How a screen ends early.
//!
//! A player can type `back` at any question, a rule can refuse, and the input can end. Checking for
//! all three after every line would bury the dialogue. So a screen returns `Result<_, Leave>`, and
//! each `?` in it means "or leave from here". The `Leave` travels up to the nearest menu, or to the
//! command prompt, where `Game::carry_on` deals with it.

use crate::error::Stop;
use crate::owca::rules::refusal::Refusal;

#[derive(Debug)]
pub enum Leave {
    /// The player typed `back` or said no, or the screen has nothing more to say.
    Back,
    Refused(Refusal),
    /// There will be no more answers.
    Stopped(Stop),
}

// `?` calls `from` on an error of another type. These two let it turn a rule's `Refusal`, or the
// console's `Stop`, into a `Leave`.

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
