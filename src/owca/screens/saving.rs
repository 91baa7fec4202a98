//! The commands `save` and `exit` (features F15 and F16).

use super::ask;
use super::game::Game;
use super::leave::Leave;
use crate::console::{parse_yes_or_no, Style};
use crate::error::{Error, Stop};
use crate::owca::store::data::error::SaveError;
use crate::owca::store::playing::place::Place;
use crate::owca::store::writing::save::{Attempt, ReplaceRule};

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

/// Saves the world to `place`. It asks before it replaces files that this game did not open or
/// write. If the files change again while the player is answering, it asks again.
fn write(game: &mut Game<'_>, place: &Place) -> Result<(), Leave> {
    let mut may_replace = game.save.replace_rule_for(place);
    loop {
        match game.save.write(&game.world, place, &may_replace) {
            Ok(Attempt::Saved) => return Ok(()),
            Ok(Attempt::Conflict(found)) => {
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
                game.say_in(Style::Red, "Not saved. Any older save is still whole.");
                // Return an error, so that the command `exit` does not end the game without a save.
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

/// Ends the game when the input ends. At a keyboard, that means the player pressed Ctrl-D and can
/// still answer. So if there are unsaved changes, that player is first asked whether to save.
pub fn handle_input_end(game: &mut Game<'_>) -> Result<(), Error> {
    if !game.save.has_unsaved_changes(&game.world) {
        game.is_over = true;
        return Ok(());
    }
    if game.console.keyboard {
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
