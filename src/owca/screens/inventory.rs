//! The inventory (F07): one numbered list, monsters first.

use super::{ask, show, Game, Screen};
use crate::owca::rules::{Item, Refusal, UserId};

pub(super) fn browse(game: &mut Game<'_>, agent: UserId) -> Screen {
    let Game { console, world, .. } = game;
    let (oc, collected) = (world.user(agent).oc, world.collection(agent).len());
    console.say(format!(
        "You have {oc} OC, and {collected} of {} species.",
        world.species.rows.len()
    ));

    let monsters = world.monsters_of(agent);
    let items: Vec<Item> = Item::ALL
        .iter()
        .copied()
        .filter(|item| world.quantity(agent, *item) > 0)
        .collect();
    let count = monsters.len() + items.len();
    if count == 0 {
        return Err(Refusal::EmptyInventory.into());
    }
    let mut rows = Vec::new();
    for monster in &monsters {
        rows.push(row![rows.len() + 1, "monster", show::title(monster)]);
    }
    for item in &items {
        rows.push(row![
            rows.len() + 1,
            "item",
            format!("{} x {}", world.quantity(agent, *item), item.name())
        ]);
    }
    show::table(console, row!["No", "Kind", "What"], rows);

    loop {
        let index = ask::entry(console, "Details of which?", count)?;
        match monsters.get(index) {
            Some(monster) => show::card(console, monster),
            None => {
                let item = items[index - monsters.len()];
                let quantity = world.quantity(agent, item);
                console.say(format!("{quantity} x {}: {}.", item.name(), item.effect()));
            }
        }
    }
}
