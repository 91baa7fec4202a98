//! Save (F15) and exit (F16).

use super::ask;
use super::game::Game;
use super::leave::Leave;
use crate::console::{yes_or_no, Style};
use crate::error::{Error, Stop};
use crate::owca::store::data::error::SaveError;
use crate::owca::store::playing::place::Place;
use crate::owca::store::writing::save::{Attempt, MayReplace};

pub fn save(game: &mut Game<'_>) -> Result<(), Leave> {
    let current = &game.save.place;
    let question = format!("Save under which name? (blank for {current})");
    let place = ask::until(&mut game.console, &question, |name| match name {
        "" => Ok(current.clone()),
        _ => current.named(name),
    })?;
    write(game, &place)?;
    game.say_in(Style::Green, format!("Saved to {place}."));
    Ok(())
}

/// A yes to `Replace?` covers only the files as they were when the player was asked. If they change
/// again before the player answers, the loop asks again.
fn write(game: &mut Game<'_>, place: &Place) -> Result<(), Leave> {
    let mut may_replace = game.save.may_replace_unasked(place);
    loop {
        match game.save.write(&game.world, place, &may_replace) {
            Ok(Attempt::Saved) => return Ok(()),
            Ok(Attempt::Conflict(found)) => {
                if may_replace != MayReplace::Nothing || place.is_same_as(&game.save.place) {
                    warn_of_other_writer(game, place);
                }
                ask::confirm(&mut game.console, &format!("Replace {place}?"))?;
                may_replace = MayReplace::Only(found);
            }
            Err(error @ SaveError::Untidy(_)) => {
                game.console.warn(&format!("warning: {error}"));
                return Ok(());
            }
            Err(error @ SaveError::Failed(_)) => {
                game.console.warn(&error.to_string());
                game.say_in(Style::Red, "Not saved. Any older save is still whole.");
                // Leave as after a no, so that `exit` does not go on.
                return Err(Leave::Back);
            }
        }
    }
}

fn warn_of_other_writer(game: &mut Game<'_>, place: &Place) {
    let console = &mut game.console;
    console.warn(&format!(
        "warning: another game or program has written to {place}"
    ));
    console.warn("To keep that too, answer n and save under another name.");
}

pub fn exit(game: &mut Game<'_>) -> Result<(), Leave> {
    let wants_to_save = ask::until(&mut game.console, "Save before you exit? (y/n)", yes_or_no)?;
    if wants_to_save {
        save(game)?;
    }
    game.is_over = true;
    Ok(())
}

/// When a pipe ends, the game is over. On a keyboard it was Ctrl-D, and the player is still there.
pub fn end_of_input(game: &mut Game<'_>) -> Result<(), Error> {
    if !game.save.has_unsaved_changes(&game.world) {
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
