//! The arena (feature F09): up to five fights in a row, called stages. In stage 1 the enemy has
//! level 1, in stage 2 it has level 2, and so on.
//!
//! An [`ArenaVisit`] creates one fight at a time, records how the fight ended, and decides when the
//! visit is over. So the screen only has to ask for the next fight.

use super::fight::{Ending, Fight, Venue};
use super::monster::Monster;
use super::world::{UserId, World};
use crate::rng::Lcg;

pub const STAGE_COUNT: u64 = 5;
const OC_PER_STAGE: u64 = 50;

/// One agent's progress through the arena's five fights, which are called stages.
#[derive(Debug)]
pub struct ArenaVisit {
    agent: UserId,
    monster: Monster,
    has_failed: bool,
    pub stages_won: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
}

/// The coins (OC) that an agent gets when leaving the arena, after winning `stages_won` fights. The
/// agent gets only this one prize, and not a prize after each fight.
pub fn prize(stages_won: u64) -> u64 {
    OC_PER_STAGE * stages_won
}

impl ArenaVisit {
    pub fn new(agent: UserId, monster: Monster) -> ArenaVisit {
        ArenaVisit {
            agent,
            monster,
            has_failed: false,
            stages_won: 0,
            damage_dealt: 0,
            damage_taken: 0,
        }
    }

    /// The number of the stage to fight now. The first stage is number 1.
    pub fn stage(&self) -> u64 {
        self.stages_won + 1
    }

    /// The fight of the next stage, or `None` if the visit is over. Both monsters start with full
    /// HP.
    pub fn next_fight(&self, world: &World, rng: &mut Lcg) -> Option<Fight> {
        if self.has_failed || self.stages_won == STAGE_COUNT {
            return None;
        }
        let enemy = rng.pick(&world.species)?.at_level(self.stage());
        let mine = self.monster.clone();
        Some(Fight::new(self.agent, mine, enemy, Venue::Arena))
    }

    /// Adds the damage of a finished fight to the totals of this visit to the arena. If the agent
    /// did not win the fight, the visit ends.
    pub fn record_fight(&mut self, fight: &Fight) {
        self.damage_dealt += fight.enemy.hp_lost;
        self.damage_taken += fight.mine.hp_lost;
        if fight.ending == Some(Ending::Won) {
            self.stages_won += 1;
        } else {
            self.has_failed = true;
        }
    }

    /// Pays the agent the prize for the stages that were won, and returns the amount.
    pub fn pay_prize(&self, world: &mut World) -> u64 {
        let oc = prize(self.stages_won);
        world.earn(self.agent, oc);
        oc
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, small_world, ANN};

    /// Plays the arena, and pretends that every fight has this `ending`. Returns the enemies'
    /// levels and the prize.
    fn play_visit_with_ending(ending: Ending) -> (Vec<u64>, u64) {
        let (mut world, mut rng) = (small_world(), Lcg::new(1));
        let mut visit = ArenaVisit::new(ANN, ant().at_level(1));
        let mut levels = Vec::new();
        while let Some(mut fight) = visit.next_fight(&world, &mut rng) {
            levels.push(fight.enemy.monster.level);
            fight.ending = Some(ending);
            visit.record_fight(&fight);
        }
        (levels, visit.pay_prize(&mut world))
    }

    #[test]
    fn five_stages_of_rising_level_win_one_prize_of_250() {
        let (levels, prize) = play_visit_with_ending(Ending::Won);
        assert_eq!(levels, [1, 2, 3, 4, 5]);
        assert_eq!(prize, 250);
    }

    #[test]
    fn losing_or_quitting_ends_the_visit() {
        assert_eq!(play_visit_with_ending(Ending::Lost), (vec![1], 0));
        assert_eq!(play_visit_with_ending(Ending::Quit), (vec![1], 0));
    }
}
