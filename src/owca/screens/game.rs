//! A game in progress: everything that a screen can reach. It is passed from screen to screen, so
//! nothing is global, and a test can run many games at once.

use super::leave::Leave;
use crate::console::{Console, Style};
use crate::error::Stop;
use crate::owca::rules::world::{UserId, World};
use crate::owca::store::playing::current::CurrentSave;
use crate::owca::store::playing::recovery::Recovery;
use crate::rng::Lcg;

/// The `'a` is the console's: it may borrow its streams, and a game must not outlive them.
pub struct Game<'a> {
    pub console: Console<'a>,
    pub world: World,
    pub rng: Lcg,
    pub save: CurrentSave,
    pub recovery: Recovery,
    has_warned_of_recovery: bool,
    pub visitor: Visitor,
    /// Set by `exit`, to end the loop of the command prompt.
    pub is_over: bool,
}

/// Who is playing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Visitor {
    Guest,
    Agent(UserId),
    Admin(UserId),
}

impl<'a> Game<'a> {
    pub fn new(console: Console<'a>, world: World, rng: Lcg, save: CurrentSave) -> Game<'a> {
        Game {
            console,
            world,
            rng,
            recovery: Recovery::new(&save.place.data_folder()),
            has_warned_of_recovery: false,
            save,
            visitor: Visitor::Guest,
            is_over: false,
        }
    }

    pub fn say(&mut self, line: impl AsRef<str>) {
        self.console.say(line);
    }

    pub(crate) fn say_in(&mut self, style: Style, line: impl AsRef<str>) {
        self.console.say_in(style, line);
    }

    /// A menu calls this with the result of the screen that it opened. After `back` or a refusal,
    /// which is printed here, the menu carries on. Only a `Stop` ends the menu too.
    pub fn carry_on(&mut self, result: Result<(), Leave>) -> Result<(), Stop> {
        self.update_recovery_copy();
        self.print_any_refusal(result)
    }

    /// Does what [`Game::carry_on`] does, but leaves the recovery copy as it is.
    pub fn print_any_refusal(&mut self, result: Result<(), Leave>) -> Result<(), Stop> {
        match result {
            Ok(()) | Err(Leave::Back) => {}
            Err(Leave::Refused(refusal)) => self.say_in(Style::Red, refusal.to_string()),
            Err(Leave::Stopped(stop)) => return Err(stop),
        }
        Ok(())
    }

    /// Writes the recovery copy if there are unsaved changes, and removes it if there are none.
    /// Only a player at a keyboard gets a copy.
    pub fn update_recovery_copy(&mut self) {
        if !self.console.keyboard {
            return;
        }
        if self.is_over || !self.save.has_unsaved_changes(&self.world) {
            self.recovery.discard();
        } else if let Err(error) = self.recovery.keep(&self.save, &self.world) {
            if !self.has_warned_of_recovery {
                let warning = format!("warning: no recovery copy, so save often: {error}");
                self.console.warn(&warning);
                self.has_warned_of_recovery = true;
            }
        }
    }
}
