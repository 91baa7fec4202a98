//! Save (F15) and exit (F16).

use super::ask;
use super::game::Game;
use super::leave::Leave;
use crate::console::{yes_or_no, Style};
use crate::error::{Error, Stop};
use crate::owca::store::error::SaveError;

/// A save that fails leaves as a declined one does, so that `exit` does not go on after it.
pub fn save(game: &mut Game<'_>) -> Result<(), Leave> {
    let current = &game.save.place;
    let question = format!("Save under which name? (blank for {current})");
    let place = ask::until(&mut game.console, &question, |name| match name {
        "" => Ok(current.clone()),
        _ => current.named(name),
    })?;
    if place.exists() && !place.is_same_as(current) {
        ask::confirm(&mut game.console, &format!("Replace {place}?"))?;
    }

    match game.save.write(&game.world, &place) {
        Ok(()) => {}
        Err(error @ SaveError::Untidy(_)) => game.console.warn(&format!("warning: {error}")),
        Err(error @ SaveError::Failed(_)) => {
            game.console.warn(&error.to_string());
            game.say_in(Style::Red, "Not saved. Any older save is still whole.");
            return Err(Leave::Back);
        }
    }
    game.say_in(Style::Green, format!("Saved to {place}."));
    Ok(())
}

pub fn exit(game: &mut Game<'_>) -> Result<(), Leave> {
    let wants_to_save = ask::until(&mut game.console, "Save before you exit? (y/n)", yes_or_no)?;
    if wants_to_save {
        save(game)?;
    }
    game.is_over = true;
    Ok(())
}

/// When a pipe ends, the game is over. On a keyboard it was Ctrl-D, and the player can still answer.
pub fn end_of_input(game: &mut Game<'_>) -> Result<(), Error> {
    if !game.save.lacks_changes_in(&game.world) {
        game.is_over = true;
        return Ok(());
    }
    if game.console.keyboard {
        let result = exit(game);
        match game.carry_on(result) {
            Ok(()) => return Ok(()),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::EndOfInput) => {}
        }
    }
    let warning = "warning: the input ended, and there are changes that were not saved";
    game.console.warn(warning);
    game.is_over = true;
    Ok(())
}
