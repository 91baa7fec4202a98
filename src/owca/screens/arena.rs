//! The command `arena` (feature F09): up to five fights in a row, for one prize.

use super::game::Game;
use super::leave::Leave;
use super::{fight, show};
use crate::console::Style;
use crate::error::Stop;
use crate::owca::rules::arena::{prize, ArenaVisit, STAGE_COUNT};
use crate::owca::rules::world::UserId;

pub fn enter(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let monster = fight::choose_monster(game, agent)?;
    let prizes: Vec<String> = (1..=STAGE_COUNT).map(|n| prize(n).to_string()).collect();
    let prizes = prizes.join(", ");
    game.say(format!(
        "Clearing 1-{STAGE_COUNT} stages wins one prize: {prizes} OC."
    ));

    let mut visit = ArenaVisit::new(agent, monster);
    // `fought` is an error if the input ended during a fight, for example after Ctrl-D. Pay the
    // prize before returning that error, so that the player does not lose the prize.
    let fought = fight_stages(game, &mut visit);
    let oc = visit.pay_prize(&mut game.world);
    fought?;

    game.say("");
    game.say_styled(Style::Bold, "The arena is over.");
    game.say(format!("  Prize:          {oc} OC"));
    game.say(format!(
        "  Stages cleared: {} of {STAGE_COUNT}",
        visit.stages_won
    ));
    game.say(format!("  Damage dealt:   {}", visit.damage_dealt));
    game.say(format!("  Damage taken:   {}", visit.damage_taken));
    Ok(())
}

fn fight_stages(game: &mut Game<'_>, visit: &mut ArenaVisit) -> Result<(), Stop> {
    while let Some(mut fight) = visit.next_fight(&game.world, &mut game.rng) {
        game.say("");
        game.say_styled(
            Style::Bold,
            format!("Stage {} of {STAGE_COUNT}", visit.stage()),
        );
        show::card(&mut game.console, &fight.enemy.monster);
        fight::play(game, &mut fight)?;
        visit.record_fight(&fight);
    }
    Ok(())
}
