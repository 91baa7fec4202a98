//! The rules of a mission: what it asks for, and what it pays.
//!
//! The game does not report what an agent did, and need not: a won battle shows as more OC, and a
//! catch as one more monster. So a goal compares the agent's [`Possessions`] before and after a command.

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
    pub fn of(world: &World, agent: UserId) -> Possessions {
        Possessions {
            oc: world.user(agent).oc,
            items: Item::ALL.map(|item| world.quantity(agent, item)),
            monsters: world.monsters_of(agent).len(),
        }
    }
}

impl Goal {
    /// `before` and `after` are what the agent had before and after the goal's own command.
    pub fn is_met(self, before: Possessions, after: Possessions) -> bool {
        match self {
            Goal::WinBattle => after.oc > before.oc,
            // Nothing else changes in the shop, and a level shows as the OC that it cost.
            Goal::Buy | Goal::Upgrade => after != before,
            Goal::Catch => after.monsters > before.monsters,
            Goal::ClearStages => after.oc >= before.oc + arena::prize(2),
            Goal::BeatSpakbor => false,
        }
    }

    /// Whether the agent can reach the goal at all. For example, the shop may be sold out, or the
    /// agent may own every species.
    pub fn is_possible(self, world: &World, agent: UserId) -> bool {
        let Possessions { oc, monsters, .. } = Possessions::of(world, agent);
        let shelf = world.on_sale(Shelf::Items);
        match self {
            Goal::WinBattle | Goal::ClearStages => monsters > 0,
            Goal::Buy => shelf.iter().any(|item| item.stock > 0 && item.price <= oc),
            Goal::Catch => world.quantity(agent, Item::Ball) > 0 && recruit(world, agent).is_some(),
            Goal::Upgrade => (0..monsters).any(|choice| world.plan_upgrade(agent, choice).is_ok()),
            Goal::BeatSpakbor => true,
        }
    }

    /// OC, and a quantity of an item. Each reward is enough for the next mission.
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

    /// Pays the reward. An agent with too few monsters for the finale also gets a monster, which
    /// this returns.
    pub fn pay_reward(self, world: &mut World, agent: UserId) -> Option<Monster> {
        let (oc, quantity, item) = self.reward();
        world.earn(agent, oc);
        world.give_items(agent, item, quantity);
        let recruit = match (self, world.monsters_of(agent).len()) {
            (Goal::Catch, 1) | (Goal::ClearStages, 1 | 2) => recruit(world, agent)?,
            _ => return None,
        };
        world.give_monster(agent, &recruit);
        Some(recruit)
    }
}

/// The first species that the agent does not own.
fn recruit(world: &World, agent: UserId) -> Option<Monster> {
    let owned = world.collection(agent);
    let species = world.species.iter().find(|new| !owned.contains(&new.id))?;
    Some(species.at_level(2))
}
