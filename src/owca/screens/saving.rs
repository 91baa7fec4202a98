//! Save (F15) and exit (F16).

use super::prompt::Next;
use super::{ask, Game, Leave, Screen};
use crate::console::{yes_or_no, Stop, Style};
use crate::owca::store::{self, SaveError};
use crate::program::Error;

/// A save that fails leaves as a declined one does, so that `exit` does not go on after it.
pub(super) fn save(game: &mut Game<'_>) -> Screen {
    let Game {
        console,
        world,
        place: current,
        changes_saved,
        ..
    } = game;
    let place = ask::until(
        console,
        &format!("Save under which name? (blank for {current})"),
        |name| match name {
            "" => Ok(current.clone()),
            _ => current.named(name),
        },
    )?;
    if place.exists() && !place.is_same_as(current) {
        ask::confirm(console, &format!("Replace {place}?"))?;
    }

    match store::save(world, &place.folder()) {
        Ok(()) => {}
        Err(error @ SaveError::Untidy(_)) => console.warn(&format!("warning: {error}")),
        Err(error @ SaveError::Failed(_)) => {
            console.warn(&error.to_string());
            console.say_in(Style::Red, "Not saved. Any older save is still whole.");
            return Err(Leave::Back);
        }
    }
    *changes_saved = world.changes();
    console.say_in(Style::Green, format!("Saved to {place}."));
    *current = place;
    Ok(())
}

pub(super) fn exit(game: &mut Game<'_>) -> Screen<Next> {
    if ask::until(&mut game.console, "Save before you exit? (y/n)", yes_or_no)? {
        save(game)?;
    }
    Ok(Next::Exit)
}

/// A pipe that has ended is over. On a keyboard it was Ctrl-D, and the player can still answer.
pub fn end_of_input(game: &mut Game<'_>) -> Result<Next, Error> {
    if game.world.changes() == game.changes_saved {
        return Ok(Next::Exit);
    }
    if game.console.keyboard {
        match game.catch(exit) {
            Ok(next) => return Ok(next.unwrap_or(Next::Prompt)),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::EndOfInput) => {}
        }
    }
    game.console
        .warn("warning: the input ended, and there are changes that were not saved");
    Ok(Next::Exit)
}
