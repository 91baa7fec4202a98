//! The goal and the reward of each mission.
//!
//! A command such as `battle` does not return what happened. So the code compares what the agent
//! owns ([`Possessions`]) before and after the command. For example, more coins after `battle`
//! means that the agent won. One more monster means that the agent caught it.

use crate::owca::rules::world::{UserId, World};
use crate::owca::rules::{arena, item::Item, monster::Monster, shop::Shelf};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    WinBattle,
    Buy,
    Catch,
    Upgrade,
    ClearStages,
    BeatSpakbor,
}

#[derive(Debug, PartialEq)]
pub struct Possessions {
    oc: u64,
    items: [u64; 4],
    monster_count: usize,
}

impl Possessions {
    pub fn of_agent(world: &World, agent: UserId) -> Possessions {
        Possessions {
            oc: world.user(agent).oc,
            items: Item::ALL.map(|item| world.quantity(agent, item)),
            monster_count: world.owned_monsters(agent).len(),
        }
    }
}

impl Goal {
    /// Whether the agent has reached the goal. `before` and `after` are what the agent owned before
    /// and after one command, such as `battle`.
    pub fn is_met(self, before: Possessions, after: Possessions) -> bool {
        match self {
            Goal::WinBattle => after.oc > before.oc,
            // In the shop or the laboratory, any change means that the agent bought something. An
            // upgrade is detected because it costs coins.
            Goal::Buy | Goal::Upgrade => after != before,
            Goal::Catch => after.monster_count > before.monster_count,
            Goal::ClearStages => after.oc >= before.oc + arena::prize(2),
            Goal::BeatSpakbor => false,
        }
    }

    /// Whether the agent can still reach the goal. For example, `Buy` is impossible if the shop has
    /// no stock, and `Catch` is impossible if the agent owns every species.
    pub fn is_possible(self, world: &World, agent: UserId) -> bool {
        let Possessions {
            oc, monster_count, ..
        } = Possessions::of_agent(world, agent);
        let shelf = world.on_sale(Shelf::Items);
        match self {
            Goal::WinBattle | Goal::ClearStages => monster_count > 0,
            Goal::Buy => shelf.iter().any(|item| item.stock > 0 && item.price <= oc),
            Goal::Catch => {
                world.quantity(agent, Item::Ball) > 0 && unowned_monster(world, agent).is_some()
            }
            Goal::Upgrade => {
                (0..monster_count).any(|choice| world.plan_upgrade(agent, choice).is_ok())
            }
            Goal::BeatSpakbor => true,
        }
    }

    /// Returns the mission's reward. For example, `(30, 5, Item::Ball)` means 30 coins and 5 balls.
    /// Each reward gives the agent enough to do the next mission.
    pub fn reward(self) -> (u64, u64, Item) {
        match self {
            Goal::WinBattle => (50, 1, Item::Strength),
            Goal::Buy => (30, 5, Item::Ball),
            Goal::Catch => (150, 1, Item::Resilience),
            Goal::Upgrade => (100, 1, Item::Strength),
            Goal::ClearStages => (100, 3, Item::Healing),
            Goal::BeatSpakbor => (1000, 10, Item::Ball),
        }
    }

    /// Gives the mission's reward to the agent. The last fight needs three monsters. So after the
    /// goals `Catch` and `ClearStages`, an agent who has too few also gets a new monster. That
    /// monster is returned.
    pub fn pay_reward(self, world: &mut World, agent: UserId) -> Option<Monster> {
        let (oc, quantity, item) = self.reward();
        world.earn(agent, oc);
        world.give_items(agent, item, quantity);
        let recruit = match (self, world.owned_monsters(agent).len()) {
            (Goal::Catch, 1) | (Goal::ClearStages, 1 | 2) => unowned_monster(world, agent)?,
            _ => return None,
        };
        world.give_monster(agent, &recruit);
        Some(recruit)
    }
}

/// A level 2 monster of the first species that the agent does not own.
fn unowned_monster(world: &World, agent: UserId) -> Option<Monster> {
    let owned = world.owned_species(agent);
    let species = world.species.iter().find(|new| !owned.contains(&new.id))?;
    Some(species.at_level(2))
}
