//! A battle with a wild monster (F08).

use super::fight::{self, Fight, Outcome};
use super::{show, Game, Screen};
use crate::owca::rules::{Fighter, UserId};

pub(super) fn enter(game: &mut Game<'_>, agent: UserId) -> Screen {
    let wild = game.world.wild_monster(agent, &mut game.rng)?;
    game.console.say("A wild monster appears!");
    show::card(&mut game.console, &wild);
    game.console.say("");
    let mine = fight::choose_monster(game, agent)?;
    let mut fight = Fight {
        agent,
        mine: Fighter::new(mine),
        enemy: Fighter::new(wild),
        in_arena: false,
    };
    if fight.play(game)? == Outcome::Won {
        let oc = game.world.reward(agent, &mut game.rng);
        game.console.say(format!("You earn {oc} OC."));
    }
    Ok(())
}
