//! The command `battle` (feature F08): one fight with a wild monster.

use super::game::Game;
use super::leave::Leave;
use super::{fight, show};
use crate::owca::rules::fight::{Fight, Venue};
use crate::owca::rules::world::UserId;

pub fn enter(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let wild = game.world.wild_monster(agent, &mut game.rng)?;
    game.say("A wild monster appears!");
    show::card(&mut game.console, &wild);
    game.say("");
    let mine = fight::choose_monster(game, agent)?;

    let mut battle = Fight::new(agent, mine, wild, Venue::Wild);
    fight::play(game, &mut battle)?;
    if let Some(oc) = game.world.pay_reward(&battle, &mut game.rng) {
        game.say(format!("You earn {oc} OC."));
    }
    Ok(())
}
