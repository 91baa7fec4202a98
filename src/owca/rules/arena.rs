//! The arena (F09): five fights in a row, each against a monster of the stage's level.

use super::Fighter;

pub const STAGES: u64 = 5;

/// How an agent has done so far.
#[derive(Default)]
pub struct Record {
    pub cleared: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
}

impl Record {
    /// Counts a stage that is over, however it ended.
    pub fn add_stage(&mut self, mine: &Fighter, enemy: &Fighter) {
        self.damage_dealt += enemy.hp_lost;
        self.damage_taken += mine.hp_lost;
        if !enemy.stands() {
            self.cleared += 1;
        }
    }
}

/// The one prize for a whole visit: the stages' prizes do not add up.
pub fn prize(cleared: u64) -> u64 {
    50 * cleared
}
