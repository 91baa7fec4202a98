//! The state of a running game. Each screen (the code for one dialogue) gets this state as a
//! parameter. So there are no global variables, and tests can run many games at once.

use super::leave::Leave;
use crate::console::{Console, Style};
use crate::error::Stop;
use crate::owca::rules::world::{UserId, World};
use crate::owca::store::playing::current::CurrentSave;
use crate::owca::store::playing::recovery::Recovery;
use crate::rng::Lcg;

/// Everything that a screen can use. The lifetime `'a` is needed because the console may borrow its
/// input and output streams.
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

    /// A menu calls this with the result of the screen that the menu opened. It updates the
    /// recovery copy (a backup of unsaved changes), and prints a refusal if there is one. It
    /// returns `Err` only if the game cannot ask any more questions.
    pub fn finish_screen(&mut self, result: Result<(), Leave>) -> Result<(), Stop> {
        self.update_recovery_copy();
        self.print_any_refusal(result)
    }

    /// Prints the refusal in `result`, if there is one. Unlike [`Game::finish_screen`], it does not
    /// update the backup of unsaved changes.
    pub fn print_any_refusal(&mut self, result: Result<(), Leave>) -> Result<(), Stop> {
        match result {
            Ok(()) | Err(Leave::Back) => {}
            Err(Leave::Refused(refusal)) => self.say_in(Style::Red, refusal.to_string()),
            Err(Leave::Stopped(stop)) => return Err(stop),
        }
        Ok(())
    }

    /// Updates the recovery copy, a backup of unsaved changes for use after a crash. The copy is
    /// removed if the game is over or nothing is unsaved. Does nothing unless a person is typing
    /// the input.
    pub fn update_recovery_copy(&mut self) {
        if !self.console.keyboard {
            return;
        }
        if self.is_over || !self.save.has_unsaved_changes(&self.world) {
            self.recovery.discard();
        } else if let Err(error) = self.recovery.update_copy(&self.save, &self.world) {
            if !self.has_warned_of_recovery {
                let warning = format!("warning: no recovery copy, so save often: {error}");
                self.console.warn(&warning);
                self.has_warned_of_recovery = true;
            }
        }
    }
}
