//! The commands `save` and `exit` (features F15 and F16).

use super::ask;
use super::game::Game;
use super::leave::Leave;
use crate::console::{parse_yes_or_no, Style};
use crate::error::{Error, Stop};
use crate::owca::store::data::error::SaveError;
use crate::owca::store::playing::place::SavePath;
use crate::owca::store::writing::save::{ReplaceRule, SaveOutcome};

pub fn save(game: &mut Game<'_>) -> Result<(), Leave> {
    let current = &game.save.place;
    let question = format!("Save under which name? (blank for {current})");
    let place = ask::until(&mut game.console, &question, |name| match name {
        "" => Ok(current.clone()),
        _ => current.with_name(name),
    })?;
    write(game, &place)?;
    game.say_styled(Style::Green, format!("Saved to {place}."));
    Ok(())
}

/// Saves the world to `place`. If that would replace files that this game did not load or write, it
/// asks the player first. If another program changes the files while the player is answering, it
/// asks again.
fn write(game: &mut Game<'_>, place: &SavePath) -> Result<(), Leave> {
    let mut may_replace = game.save.replace_rule(place);
    loop {
        match game.save.write(&game.world, place, &may_replace) {
            Ok(SaveOutcome::Saved) => return Ok(()),
            Ok(SaveOutcome::Conflict(found)) => {
                if may_replace != ReplaceRule::Nothing || place.is_same_as(&game.save.place) {
                    warn_of_other_writer(game, place);
                }
                ask::confirm(&mut game.console, &format!("Replace {place}?"))?;
                may_replace = ReplaceRule::Only(found);
            }
            Err(error @ SaveError::Untidy(_)) => {
                game.console.warn(&format!("warning: {error}"));
                return Ok(());
            }
            Err(error @ SaveError::Failed(_)) => {
                game.console.warn(&error.to_string());
                game.say_styled(Style::Red, "Not saved. Any older save is still whole.");
                // Return an error, so that the command `exit` does not end the game without a save.
                return Err(Leave::Back);
            }
        }
    }
}

fn warn_of_other_writer(game: &mut Game<'_>, place: &SavePath) {
    let console = &mut game.console;
    console.warn(&format!(
        "warning: another game or program has written to {place}"
    ));
    console.warn("To keep that too, answer n and save under another name.");
}

pub fn exit(game: &mut Game<'_>) -> Result<(), Leave> {
    let wants_to_save = ask::until(
        &mut game.console,
        "Save before you exit? (y/n)",
        parse_yes_or_no,
    )?;
    if wants_to_save {
        save(game)?;
    }
    game.is_over = true;
    Ok(())
}

/// Handles the end of the input, which normally ends the game. At a keyboard, the input ends when
/// the player presses Ctrl-D, but the player can still type more. So if there are unsaved changes,
/// the game first asks that player whether to save.
pub fn handle_input_end(game: &mut Game<'_>) -> Result<(), Error> {
    if !game.save.has_unsaved_changes(&game.world) {
        game.is_over = true;
        return Ok(());
    }
    if game.console.has_keyboard {
        let result = exit(game);
        match game.finish_screen(result) {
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
