//! What an agent owns (F07).

use std::collections::HashSet;

use super::{gain, Goods, Holding, Item, Monster, Owned, Refusal, SpeciesId, UserId, World};

impl World {
    /// The agent's monsters, in the order of their rows.
    pub(crate) fn monsters_of(&self, agent: UserId) -> Vec<Monster> {
        let species = self.species_by_id();
        let rows = self.monsters.iter().filter(|owned| owned.owner == agent);
        rows.filter_map(|owned| Some(species.get(&owned.species)?.at_level(owned.level)))
            .collect()
    }

    /// The species that the agent owns.
    pub(crate) fn collection(&self, agent: UserId) -> HashSet<SpeciesId> {
        self.monsters_of(agent)
            .iter()
            .map(|monster| monster.species.id)
            .collect()
    }

    /// An agent gets each species only once.
    pub(crate) fn can_adopt(&self, agent: UserId, species: SpeciesId) -> Result<(), Refusal> {
        if self.collection(agent).contains(&species) {
            return Err(Refusal::AlreadyOwned);
        }
        Ok(())
    }

    pub(crate) fn give_monster(&mut self, owner: UserId, monster: &Monster) {
        self.monsters.push(Owned {
            owner,
            species: monster.species.id,
            level: monster.level,
        });
    }

    pub(crate) fn quantity(&self, agent: UserId, item: Item) -> u64 {
        let holding = self
            .items
            .iter()
            .find(|holding| holding.is(agent, &Goods::Item(item)));
        holding.map_or(0, |holding| holding.quantity)
    }

    pub(crate) fn has_item(&self, agent: UserId, item: Item) -> Result<(), Refusal> {
        match self.quantity(agent, item) {
            0 => Err(Refusal::LacksItem),
            _ => Ok(()),
        }
    }

    pub(super) fn give_items(&mut self, owner: UserId, goods: &Goods, quantity: u64) {
        let add = |holding: &mut Holding| gain(&mut holding.quantity, quantity);
        if !self.items.update(|holding| holding.is(owner, goods), add) {
            self.items.push(Holding {
                owner,
                goods: goods.clone(),
                quantity,
            });
        }
    }

    /// Uses up one of an item that the agent has. Its row stays, even at 0.
    pub(super) fn use_item(&mut self, agent: UserId, item: Item) {
        self.items.update(
            |holding| holding.is(agent, &Goods::Item(item)),
            |holding| holding.quantity -= 1,
        );
    }
}

impl Holding {
    fn is(&self, owner: UserId, goods: &Goods) -> bool {
        self.owner == owner && self.goods == *goods
    }
}
