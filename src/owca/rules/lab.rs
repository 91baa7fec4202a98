//! The laboratory (F11), where OC buys a level.
//!
//! The player sees what an upgrade would do before agreeing to it. So it is two rules: one works
//! out an [`Upgrade`] and changes nothing, and the other carries it out.

use super::monster::{Monster, MAX_LEVEL};
use super::refusal::Refusal;
use super::world::{UserId, World};

/// What the next level costs, from level 1, 2, 3 and 4.
const PRICES: [u64; 4] = [100, 200, 400, 700];

/// An upgrade that an agent can have.
#[derive(Debug, PartialEq)]
pub struct Upgrade {
    /// The monster's index in the world's list. Its species would not tell which monster is meant,
    /// because a save may give an agent two of one.
    row: usize,
    pub before: Monster,
    pub after: Monster,
    pub price: u64,
}

impl World {
    /// `choice` is an index into [`World::monsters_of`]. Panics if the agent has no such monster.
    pub fn plan_upgrade(&self, agent: UserId, choice: usize) -> Result<Upgrade, Refusal> {
        let (row, before) = self.monster_rows(agent).remove(choice);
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
        assert_eq!(world.monsters_of(ANN), [ant().at_level(2)]);
        assert_eq!(world.user(ANN).oc, 900);
    }

    #[test]
    fn level_5_is_the_highest() {
        let mut world = small_world();
        world.monsters[0].level = 5;
        assert_eq!(world.plan_upgrade(ANN, 0), Err(Refusal::TopLevel));
    }
}
