//! A battle with a wild monster (F08): who appears, what a win pays, and the Monster Ball.

use super::{Item, Monster, Refusal, Species, UserId, World, MAX_LEVEL};
use crate::rng::Lcg;

/// The chance, in percent, that a ball catches a monster of each level.
const CATCH_PERCENT: [u64; 5] = [75, 50, 25, 10, 5];

impl World {
    /// The level is at most one above the agent's best, so a new agent stands a chance.
    pub(crate) fn wild_monster(&self, agent: UserId, rng: &mut Lcg) -> Result<Monster, Refusal> {
        let levels = self
            .monsters_of(agent)
            .into_iter()
            .map(|monster| monster.level);
        let best = levels.max().ok_or(Refusal::NoMonster)?;
        let species = self.random_species(rng)?;
        Ok(species.at_level(1 + rng.below(MAX_LEVEL.min(best + 1))))
    }

    pub(crate) fn random_species(&self, rng: &mut Lcg) -> Result<&Species, Refusal> {
        rng.pick(&self.species.rows)
            .map(|row| &row.value)
            .ok_or(Refusal::NoSpecies)
    }

    /// Pays for a won battle, and gives the amount.
    pub(crate) fn reward(&mut self, agent: UserId, rng: &mut Lcg) -> u64 {
        let oc = 5 + rng.below(26);
        self.earn(agent, oc);
        oc
    }

    /// Tells whether the ball caught the monster.
    pub(crate) fn throw_ball(
        &mut self,
        agent: UserId,
        wild: &Monster,
        rng: &mut Lcg,
    ) -> Result<bool, Refusal> {
        self.has_item(agent, Item::Ball)?;
        self.can_adopt(agent, wild.species.id)?;
        self.use_item(agent, Item::Ball);
        let caught = rng.below(100) < catch_percent(wild);
        if caught {
            self.give_monster(agent, wild);
        }
        Ok(caught)
    }
}

pub fn catch_percent(wild: &Monster) -> u64 {
    CATCH_PERCENT[wild.level as usize - 1]
}
