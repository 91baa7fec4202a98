//! The monsters and items that an agent owns (feature F07).
//!
//! The world has one list of all users' monsters, and one list of all users' items. Each row of
//! those lists has the id of its owner.

use std::collections::HashSet;

use super::item::Item;
use super::limits::add_capped;
use super::monster::{Monster, SpeciesId};
use super::refusal::Refusal;
use super::world::{Goods, OwnedItem, OwnedMonster, UserId, World};

/// One entry of an agent's inventory.
#[derive(Debug, PartialEq)]
pub enum InventoryEntry {
    Monster(Monster),
    Items { item: Item, quantity: u64 },
}

impl World {
    /// The agent's monsters, followed by the agent's items. An item with quantity 0 is not listed.
    pub fn inventory(&self, agent: UserId) -> Result<Vec<InventoryEntry>, Refusal> {
        let mut belongings = Vec::new();
        for monster in self.owned_monsters(agent) {
            belongings.push(InventoryEntry::Monster(monster));
        }
        for item in Item::ALL {
            let quantity = self.quantity(agent, item);
            if quantity > 0 {
                belongings.push(InventoryEntry::Items { item, quantity });
            }
        }
        if belongings.is_empty() {
            return Err(Refusal::EmptyInventory);
        }
        Ok(belongings)
    }

    /// The agent's monsters, each with its index in `World::monsters`.
    pub fn indexed_monsters(&self, agent: UserId) -> Vec<(usize, Monster)> {
        let species_by_id = self.species_by_id();
        let mut rows = Vec::new();
        for (index, owned) in self.monsters.iter().enumerate() {
            if owned.owner != agent {
                continue;
            }
            if let Some(species) = species_by_id.get(&owned.species) {
                rows.push((index, species.at_level(owned.level)));
            }
        }
        rows
    }

    pub fn owned_monsters(&self, agent: UserId) -> Vec<Monster> {
        let rows = self.indexed_monsters(agent);
        rows.into_iter().map(|(_, monster)| monster).collect()
    }

    /// Returns the agent's monsters, or an error if the agent has none.
    pub fn require_monsters(&self, agent: UserId) -> Result<Vec<Monster>, Refusal> {
        let monsters = self.owned_monsters(agent);
        if monsters.is_empty() {
            return Err(Refusal::NoMonster);
        }
        Ok(monsters)
    }

    /// The species that the agent owns.
    pub fn owned_species(&self, agent: UserId) -> HashSet<SpeciesId> {
        let monsters = self.owned_monsters(agent);
        monsters.iter().map(|monster| monster.species.id).collect()
    }

    /// Returns an error if the agent already owns a monster of this species.
    pub fn require_new_species(&self, agent: UserId, species: SpeciesId) -> Result<(), Refusal> {
        if self.owned_species(agent).contains(&species) {
            return Err(Refusal::AlreadyOwned);
        }
        Ok(())
    }

    pub fn give_monster(&mut self, owner: UserId, monster: &Monster) {
        self.monsters.push(OwnedMonster {
            owner,
            species: monster.species.id,
            level: monster.level,
        });
    }

    pub fn quantity(&self, agent: UserId, item: Item) -> u64 {
        match self.item_row_index(agent, item) {
            Some(index) => self.items[index].quantity,
            None => 0,
        }
    }

    pub fn require_item(&self, agent: UserId, item: Item) -> Result<(), Refusal> {
        if self.quantity(agent, item) == 0 {
            return Err(Refusal::LacksItem);
        }
        Ok(())
    }

    /// Returns an error if the agent has no potion at all.
    pub fn require_a_potion(&self, agent: UserId) -> Result<(), Refusal> {
        let has_some = |potion: &Item| self.quantity(agent, *potion) > 0;
        if !Item::POTIONS.iter().any(has_some) {
            return Err(Refusal::NoPotions);
        }
        Ok(())
    }

    pub fn give_items(&mut self, owner: UserId, item: Item, quantity: u64) {
        match self.item_row_index(owner, item) {
            Some(index) => add_capped(&mut self.items[index].quantity, quantity),
            None => self.items.push(OwnedItem {
                owner,
                goods: Goods::Item(item),
                quantity,
            }),
        }
    }

    /// Reduces the agent's quantity of an item by 1. The item's entry stays in `World::items`, even
    /// with quantity 0.
    pub fn use_item(&mut self, agent: UserId, item: Item) -> Result<(), Refusal> {
        self.require_item(agent, item)?;
        if let Some(index) = self.item_row_index(agent, item) {
            self.items[index].quantity -= 1;
        }
        Ok(())
    }

    fn item_row_index(&self, owner: UserId, item: Item) -> Option<usize> {
        let is_it = |row: &OwnedItem| row.owner == owner && row.goods == Goods::Item(item);
        self.items.iter().position(is_it)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, bee, small_world, ANN};

    #[test]
    fn an_agent_has_only_their_own_monsters() {
        let mut world = small_world();
        world.give_monster(UserId(2), &bee().at_level(1));
        assert_eq!(world.owned_monsters(ANN), [ant().at_level(1)]);
    }

    #[test]
    fn an_item_that_is_used_up_keeps_its_row_but_is_not_listed() {
        let mut world = small_world();
        world.give_items(ANN, Item::Ball, 1);
        assert_eq!(world.use_item(ANN, Item::Ball), Ok(()));
        assert_eq!(world.use_item(ANN, Item::Ball), Err(Refusal::LacksItem));
        assert_eq!(world.items[0].quantity, 0);
        let only_the_ant = vec![InventoryEntry::Monster(ant().at_level(1))];
        assert_eq!(world.inventory(ANN), Ok(only_the_ant));
    }
}
