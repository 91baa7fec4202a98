//! The laboratory (F11).

use super::{ask, show, Game, Screen};
use crate::console::Style;
use crate::owca::rules::{Refusal, Stats, UserId};

pub(super) fn enter(game: &mut Game<'_>, agent: UserId) -> Screen {
    let Game { console, world, .. } = game;
    let monsters = world.monsters_of(agent);
    if monsters.is_empty() {
        return Err(Refusal::NoMonster.into());
    }
    show::monsters(console, &monsters);
    let index = ask::entry(console, "Upgrade which?", monsters.len())?;
    let before = &monsters[index];
    let price = world.quote_upgrade(agent, before)?;
    let after = before.species.at_level(before.level + 1);

    let rows = [("now", before), ("after", &after)].map(|(when, monster)| {
        let Stats { atk, def, hp } = monster.stats();
        row![when, monster.level, atk, def, hp]
    });
    show::table(console, row!["", "Level", "ATK", "DEF", "HP"], rows);
    ask::confirm(console, &format!("Upgrade for {price} OC?"))?;
    world.upgrade(agent, index)?;
    console.say_in(
        Style::Green,
        format!("{} is now level {}.", after.species.name, after.level),
    );
    Ok(())
}
