//! A strategy's chance of beating perfect play.
//!
//! Counting wins would take a hundred thousand games. But against a perfect opponent, luck adds
//! nothing on average, and each decision that is not the best costs a chance that the solver knows.
//! So the chance of winning is that of perfect play, less the mean cost of a game.

use super::referee::Decision;

/// Neller and Presser's value for whoever moves first, which the computer does.
pub const PERFECT_PLAY: f64 = 0.530_592_725;
pub const HOLD_AT_20: f64 = 0.4917;

/// With fewer games, a rare but costly mistake may not have come up yet.
const FEWEST_GAMES: usize = 1000;
const MOST_GAMES: usize = 20_000;
/// Half a point is then more than three standard errors.
const WANTED_MARGIN: f64 = 0.003;
const DECISIONS_SHOWN: usize = 3;

#[derive(Default)]
pub struct Rating {
    pub games: usize,
    sum_of_costs: f64,
    sum_of_squares: f64,
    /// The costliest first, each in a different position.
    pub costliest: Vec<Decision>,
}

impl Rating {
    pub fn add_game(&mut self, decisions: &[Decision]) {
        let cost: f64 = decisions.iter().map(Decision::cost).sum();
        self.games += 1;
        self.sum_of_costs += cost;
        self.sum_of_squares += cost * cost;

        // A solver of the student's own may round a close call the other way.
        self.costliest
            .extend(decisions.iter().filter(|decision| decision.cost() > 1e-6));
        self.costliest.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        self.costliest.dedup_by_key(|it| {
            (
                it.position.score,
                it.position.opponent,
                it.position.turn_total,
            )
        });
        self.costliest.truncate(DECISIONS_SHOWN);
    }

    pub fn win_chance(&self) -> f64 {
        (PERFECT_PLAY - self.sum_of_costs / self.games as f64).max(0.0)
    }

    /// The truth is this near, 19 times in 20. One game alone says nothing.
    pub fn margin(&self) -> f64 {
        if self.games < 2 {
            return 1.0;
        }
        let games = self.games as f64;
        let spread = self.sum_of_squares - self.sum_of_costs.powi(2) / games;
        (1.96 * (spread.max(0.0) / (games - 1.0) / games).sqrt()).min(1.0)
    }

    pub fn is_sure_enough(&self) -> bool {
        self.games >= MOST_GAMES || self.games >= FEWEST_GAMES && self.margin() <= WANTED_MARGIN
    }
}
