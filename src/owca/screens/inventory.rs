//! The command `inventory` (feature F07). It lists the agent's monsters and items, and shows the
//! details of any entry that the player chooses.

use super::game::Game;
use super::leave::Leave;
use super::{ask, show};
use crate::owca::rules::inventory::InventoryEntry;
use crate::owca::rules::world::UserId;

pub fn browse(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let oc = game.world.user(agent).oc;
    let owned = game.world.owned_species(agent).len();
    let all = game.world.species.len();
    game.say(format!("You have {oc} OC, and {owned} of {all} species."));

    let belongings = game.world.inventory(agent)?;
    let mut rows = vec![row!["No", "Kind", "What"]];
    for (index, belonging) in belongings.iter().enumerate() {
        let (kind, what) = match belonging {
            InventoryEntry::Monster(monster) => ("monster", show::title(monster)),
            InventoryEntry::Items { item, quantity } => {
                ("item", format!("{quantity} x {}", item.name()))
            }
        };
        rows.push(row![index + 1, kind, what]);
    }
    show::table(&mut game.console, &rows);

    // The loop has no `break`. When the player types `back`, the `?` returns from the function.
    loop {
        let index = ask::list_index(&mut game.console, "Details of which?", belongings.len())?;
        match &belongings[index] {
            InventoryEntry::Monster(monster) => show::card(&mut game.console, monster),
            InventoryEntry::Items { item, quantity } => {
                game.say(format!("{quantity} x {}: {}.", item.name(), item.effect()));
            }
        }
    }
}
