//! The goal and the reward of each mission.
//!
//! A command does not report what the agent did. So a goal compares the agent's [`Possessions`]
//! before and after the command. For example, more coins after `battle` means a win, and one more
//! monster means a catch.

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
    monsters: usize,
}

impl Possessions {
    pub fn of_agent(world: &World, agent: UserId) -> Possessions {
        Possessions {
            oc: world.user(agent).oc,
            items: Item::ALL.map(|item| world.quantity(agent, item)),
            monsters: world.monsters_of(agent).len(),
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
            Goal::Catch => after.monsters > before.monsters,
            Goal::ClearStages => after.oc >= before.oc + arena::prize(2),
            Goal::BeatSpakbor => false,
        }
    }

    /// Whether the agent can reach the goal at all. For example, the shop may be sold out, or the
    /// agent may own every species.
    pub fn is_possible(self, world: &World, agent: UserId) -> bool {
        let Possessions { oc, monsters, .. } = Possessions::of_agent(world, agent);
        let shelf = world.on_sale(Shelf::Items);
        match self {
            Goal::WinBattle | Goal::ClearStages => monsters > 0,
            Goal::Buy => shelf.iter().any(|item| item.stock > 0 && item.price <= oc),
            Goal::Catch => {
                world.quantity(agent, Item::Ball) > 0 && new_monster_for(world, agent).is_some()
            }
            Goal::Upgrade => (0..monsters).any(|choice| world.plan_upgrade(agent, choice).is_ok()),
            Goal::BeatSpakbor => true,
        }
    }

    /// The reward: a number of coins, the quantity of an item, and that item. Each reward gives the
    /// agent enough to do the next mission.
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

    /// Gives the reward to the agent. After some missions, an agent with too few monsters for the
    /// last fight also gets a new monster. That monster is returned.
    pub fn pay_reward(self, world: &mut World, agent: UserId) -> Option<Monster> {
        let (oc, quantity, item) = self.reward();
        world.earn(agent, oc);
        world.give_items(agent, item, quantity);
        let recruit = match (self, world.monsters_of(agent).len()) {
            (Goal::Catch, 1) | (Goal::ClearStages, 1 | 2) => new_monster_for(world, agent)?,
            _ => return None,
        };
        world.give_monster(agent, &recruit);
        Some(recruit)
    }
}

/// A level 2 monster of the first species that the agent does not own.
fn new_monster_for(world: &World, agent: UserId) -> Option<Monster> {
    let owned = world.owned_species(agent);
    let species = world.species.iter().find(|new| !owned.contains(&new.id))?;
    Some(species.at_level(2))
}
