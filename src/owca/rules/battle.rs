//! A battle with a wild monster (feature F08): which monster appears, and how many coins a win
//! gives. The rules of the fight itself are in `fight.rs`.

use std::ops::RangeInclusive;

use super::fight::{Ending, Fight};
use super::monster::{Monster, MAX_LEVEL};
use super::refusal::Refusal;
use super::world::{UserId, World};
use crate::rng::Lcg;

const REWARD_OC: RangeInclusive<u64> = 5..=30;

impl World {
    /// A random wild monster. It is at most one level higher than the agent's best monster, so that
    /// a new agent can win.
    pub fn wild_monster(&self, agent: UserId, rng: &mut Lcg) -> Result<Monster, Refusal> {
        let mut best_level = 1;
        for monster in self.require_monsters(agent)? {
            best_level = best_level.max(monster.level);
        }
        let species = rng.pick(&self.species).ok_or(Refusal::NoSpecies)?;
        let highest_level = (best_level + 1).min(MAX_LEVEL);
        Ok(species.at_level(rng.within(1..=highest_level)))
    }

    /// Pays the agent a random reward for a won battle, and returns the amount. Returns `None` if
    /// the agent did not win.
    pub fn pay_reward(&mut self, fight: &Fight, rng: &mut Lcg) -> Option<u64> {
        if fight.ending != Some(Ending::Won) {
            return None;
        }
        let oc = rng.within(REWARD_OC);
        self.earn(fight.agent, oc);
        Some(oc)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, bee, small_world, ANN};
    use crate::owca::rules::fight::Venue;

    #[test]
    fn a_new_agent_meets_levels_1_and_2_only() {
        let (world, mut rng) = (small_world(), Lcg::new(1));
        let mut levels = Vec::new();
        for _ in 0..50 {
            levels.push(world.wild_monster(ANN, &mut rng).unwrap().level);
        }
        assert_eq!(levels.iter().min(), Some(&1));
        assert_eq!(levels.iter().max(), Some(&2));
    }

    #[test]
    fn a_win_pays_and_a_catch_does_not() {
        let (mut world, mut rng) = (small_world(), Lcg::new(1));
        let mut fight = Fight::new(ANN, ant().at_level(1), bee().at_level(1), Venue::Wild);
        fight.ending = Some(Ending::Caught);
        assert_eq!(world.pay_reward(&fight, &mut rng), None);
        fight.ending = Some(Ending::Won);
        let oc = world.pay_reward(&fight, &mut rng).unwrap();
        assert_eq!(world.user(ANN).oc, 1000 + oc);
    }
}
