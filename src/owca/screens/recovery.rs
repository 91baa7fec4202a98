//! Offers to restore the unsaved changes of an earlier game, for example after a crash. Only a
//! person at a keyboard is asked, because input from a file would have no answer for this extra
//! question.

use super::ask;
use super::game::Game;
use super::leave::Leave;
use crate::console::{parse_yes_or_no, Style};
use crate::owca::store::playing::recovery::{abandoned_folders, Recovery};

pub fn offer_recovery(game: &mut Game<'_>) -> Result<(), Leave> {
    if !game.console.has_keyboard {
        return Ok(());
    }
    let data = game.save.place.data_folder();
    for folder in abandoned_folders(&data) {
        let Ok(mut recovery) = Recovery::take_over(&data, &folder) else {
            continue;
        };
        let (path, _) = recovery.origin();
        game.say("");
        game.say(format!("A game on {path} ended with unsaved changes."));
        let question = "Recover them? (y, n to delete them, back to decide later)";
        match ask::until(&mut game.console, question, parse_yes_or_no) {
            Ok(true) => return recover(game, recovery),
            Ok(false) => recovery.discard(),
            Err(Leave::Back) => {}
            Err(other) => return Err(other),
        }
    }
    Ok(())
}

fn recover(game: &mut Game<'_>, recovery: Recovery) -> Result<(), Leave> {
    match recovery.open(&game.save.place) {
        Ok((save, world)) => {
            let news = format!("Recovered. Type save to keep them in {}.", save.place);
            game.say_styled(Style::Green, news);
            game.save = save;
            game.world = world;
            game.recovery = recovery;
        }
        Err(error) => game.console.warn(&format!("cannot recover: {error}")),
    }
    Ok(())
}
