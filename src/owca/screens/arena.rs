//! The arena (F09).

use super::game::Game;
use super::leave::Leave;
use super::{fight, show};
use crate::console::Style;
use crate::error::Stop;
use crate::owca::rules::arena::{prize, Visit, STAGES};
use crate::owca::rules::world::UserId;

pub fn enter(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let monster = fight::choose_monster(game, agent)?;
    let prizes: Vec<String> = (1..=STAGES).map(|n| prize(n).to_string()).collect();
    let prizes = prizes.join(", ");
    game.say(format!(
        "Clearing 1-{STAGES} stages wins one prize: {prizes} OC."
    ));

    let mut visit = Visit::new(agent, monster);
    // The `?` comes only after the prize is paid. So a player who presses Ctrl-D by mistake still
    // gets the prize.
    let fought = fight_stages(game, &mut visit);
    let oc = visit.pay_prize(&mut game.world);
    fought?;

    game.say("");
    game.say_in(Style::Bold, "The arena is over.");
    game.say(format!("  Prize:          {oc} OC"));
    game.say(format!("  Stages cleared: {} of {STAGES}", visit.cleared));
    game.say(format!("  Damage dealt:   {}", visit.damage_dealt));
    game.say(format!("  Damage taken:   {}", visit.damage_taken));
    Ok(())
}

fn fight_stages(game: &mut Game<'_>, visit: &mut Visit) -> Result<(), Stop> {
    while let Some(mut fight) = visit.next_fight(&game.world, &mut game.rng) {
        game.say("");
        game.say_in(Style::Bold, format!("Stage {} of {STAGES}", visit.stage()));
        show::card(&mut game.console, &fight.enemy.monster);
        fight::play(game, &mut fight)?;
        visit.record(&fight);
    }
    Ok(())
}
