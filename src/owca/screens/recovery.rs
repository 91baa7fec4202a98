//! Offers what an earlier game left unsaved. Only a player at a keyboard is asked: a script's
//! answers were written without this question in mind.

use super::ask;
use super::game::Game;
use super::leave::Leave;
use crate::console::{yes_or_no, Style};
use crate::owca::store::playing::recovery::{abandoned, Recovery};

pub fn offer(game: &mut Game<'_>) -> Result<(), Leave> {
    if !game.console.keyboard {
        return Ok(());
    }
    let data = game.save.place.data_folder();
    for folder in abandoned(&data) {
        let Ok(mut recovery) = Recovery::take_over(&data, &folder) else {
            continue;
        };
        let (path, _) = recovery.origin();
        game.say("");
        game.say(format!("A game on {path} ended with unsaved changes."));
        let question = "Recover them? (y, n to delete them, back to decide later)";
        match ask::until(&mut game.console, question, yes_or_no) {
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
            game.say_in(Style::Green, news);
            game.save = save;
            game.world = world;
            game.recovery = recovery;
        }
        Err(error) => game.console.warn(&format!("cannot recover: {error}")),
    }
    Ok(())
}
