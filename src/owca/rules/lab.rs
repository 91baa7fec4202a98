//! The laboratory (feature F11), where an agent pays coins to raise a monster's level.
//!
//! The player sees the result of an upgrade before agreeing to it. So there are two steps:
//! `plan_upgrade` computes an [`Upgrade`] and changes nothing, and `upgrade` makes the change.

use super::monster::{Monster, MAX_LEVEL};
use super::refusal::Refusal;
use super::world::{UserId, World};

/// The prices for raising a monster to level 2, 3, 4 and 5.
const PRICES: [u64; 4] = [100, 200, 400, 700];

/// A plan to raise one monster by one level, with its price.
#[derive(Debug, PartialEq)]
pub struct Upgrade {
    /// The monster's index in `World::monsters`. The species is not enough to find the monster,
    /// because in a saved game an agent may own two monsters of the same species.
    row: usize,
    pub before: Monster,
    pub after: Monster,
    pub price: u64,
}

impl World {
    /// Computes the result and the price of raising a monster by one level, and changes nothing.
    /// `choice` is the monster's index in the list from [`World::owned_monsters`]. Panics if that
    /// list has no such index.
    pub fn plan_upgrade(&self, agent: UserId, choice: usize) -> Result<Upgrade, Refusal> {
        let (row, before) = self.indexed_monsters(agent).remove(choice);
        if before.level == MAX_LEVEL {
            return Err(Refusal::TopLevel);
        }
        let price = PRICES[before.level as usize - 1];
        self.require_oc(agent, u128::from(price))?;
        let after = before.species.at_level(before.level + 1);
        Ok(Upgrade {
            row,
            before,
            after,
            price,
        })
    }

    pub fn upgrade(&mut self, agent: UserId, upgrade: &Upgrade) -> Result<(), Refusal> {
        self.pay(agent, u128::from(upgrade.price))?;
        self.monsters[upgrade.row].level = upgrade.after.level;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, small_world, ANN};

    #[test]
    fn level_2_costs_100() {
        let mut world = small_world();
        let upgrade = world.plan_upgrade(ANN, 0).unwrap();
        world.upgrade(ANN, &upgrade).unwrap();
        assert_eq!(world.owned_monsters(ANN), [ant().at_level(2)]);
        assert_eq!(world.user(ANN).oc, 900);
    }

    #[test]
    fn level_5_is_the_highest() {
        let mut world = small_world();
        world.monsters[0].level = 5;
        assert_eq!(world.plan_upgrade(ANN, 0), Err(Refusal::TopLevel));
    }
}
