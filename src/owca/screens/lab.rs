//! The command `laboratory` (feature F11): an agent pays to raise a monster's level.

use super::game::Game;
use super::leave::Leave;
use super::{ask, show};
use crate::console::{Console, Style};
use crate::owca::rules::lab::Upgrade;
use crate::owca::rules::monster::Stats;
use crate::owca::rules::world::UserId;

pub fn enter(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let monsters = game.world.require_monsters(agent)?;
    show::monsters(&mut game.console, &monsters);
    let choice = ask::list_index(&mut game.console, "Upgrade which?", monsters.len())?;

    let upgrade = game.world.plan_upgrade(agent, choice)?;
    show_upgrade(&mut game.console, &upgrade);
    let question = format!("Upgrade for {} OC?", upgrade.price);
    ask::confirm(&mut game.console, &question)?;

    game.world.upgrade(agent, &upgrade)?;
    let (name, level) = (&upgrade.after.species.name, upgrade.after.level);
    game.say_styled(Style::Green, format!("{name} is now level {level}."));
    Ok(())
}

fn show_upgrade(console: &mut Console<'_>, upgrade: &Upgrade) {
    let mut rows = vec![row!["", "Level", "ATK", "DEF", "HP"]];
    for (when, monster) in [("now", &upgrade.before), ("after", &upgrade.after)] {
        let Stats { atk, def, hp } = monster.stats();
        rows.push(row![when, monster.level, atk, def, hp]);
    }
    show::table(console, &rows);
}
