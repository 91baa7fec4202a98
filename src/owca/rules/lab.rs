//! The laboratory (F11), where OC buys a level.

use super::{Monster, Refusal, UserId, World};

/// What the next level costs, from level 1, 2, 3 and 4.
const PRICES: [u64; 4] = [100, 200, 400, 700];

impl World {
    /// Gives the price of an upgrade that the agent can have.
    pub(crate) fn quote_upgrade(&self, agent: UserId, monster: &Monster) -> Result<u64, Refusal> {
        let price = *PRICES
            .get(monster.level as usize - 1)
            .ok_or(Refusal::TopLevel)?;
        self.can_pay(agent, price.into())?;
        Ok(price)
    }

    /// Upgrades the monster at `index` in [`World::monsters_of`]. Its species would not tell which,
    /// because a save may give an agent two of one.
    pub(crate) fn upgrade(&mut self, agent: UserId, index: usize) -> Result<(), Refusal> {
        let monsters = self.monsters_of(agent);
        let species = monsters[index].species.id;
        let price = self.quote_upgrade(agent, &monsters[index])?;
        self.pay(agent, price.into())?;
        let twins_before = monsters[..index]
            .iter()
            .filter(|m| m.species.id == species)
            .count();
        self.monsters.update_nth(
            twins_before,
            |owned| owned.owner == agent && owned.species == species,
            |owned| owned.level += 1,
        );
        Ok(())
    }
}
