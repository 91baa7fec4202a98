//! A strategy's chance of beating perfect play.
//!
//! To measure this chance by counting wins, we would need a hundred thousand games. There is a
//! quicker way. The solver knows how much each bad decision lowers the chance of winning. The
//! **cost** of a game is the sum of those amounts. On average, the die helps neither side. So the
//! strategy's chance of winning is the chance of perfect play, minus the mean cost of a game.
//!
//! Luck still changes the cost of one game: a lucky player keeps a good chance for longer, so that
//! player's mistakes cost more. A **least-squares fit** removes this effect. Imagine each game as a
//! point, with its luck from left to right and its cost from bottom to top. The fit is the straight
//! line that is closest to all the points: the sum of the squares of their distances from the line
//! is as small as possible.
//!
//! ```text
//! cost |            x    / x
//!      |        x   /  x          The line's height where the luck is 0
//!      |      x /  x              is the mean cost of a game with fair dice.
//!      |  x /  x
//!      +--------|-------- luck
//!               0
//! ```
//!
//! Here a game has four measures of luck, so the line is `cost = a*luck0 + ... + d*luck3 + mean`.
//! To find the line, we multiply each pair of a game's numbers, and add up each product over all
//! games. Those sums form the equations of the fit (its "normal equations"), and `mean_cost` solves
//! them for `mean`. With the fit, a weak strategy needs several times fewer games.

use super::table::{Decision, Game};

/// The chance that the first player wins when both play perfectly, from Neller and Presser. The
/// computer always moves first.
pub const PERFECT_PLAY_WIN_CHANCE: f64 = 0.530_592_725;
/// The chance that a computer that holds at 20 beats perfect play.
pub const HOLD_AT_20_WIN_CHANCE: f64 = 0.4917;

/// With fewer games, a rare but costly mistake may not have happened yet.
const MIN_GAMES: usize = 1500;
const MAX_GAMES: usize = 20_000;
/// With this margin, the estimate is almost never wrong by as much as half a percentage point.
const WANTED_MARGIN: f64 = 0.003;
/// With fewer games, the fit would depend mostly on chance, so it is not used.
const GAMES_FOR_A_FIT: usize = 100;
const DECISIONS_SHOWN: usize = 3;

#[derive(Default)]
pub struct Rating {
    pub games: usize,
    /// Each game gives six numbers: four measures of luck, the number 1, and the cost. `sums[i][j]`
    /// is number `i` multiplied by number `j`, added up over all games.
    sums: [[f64; 6]; 6],
    /// The worst decisions, with the highest cost first. Each is from a different position.
    pub costliest: Vec<Decision>,
}

impl Rating {
    pub fn add_game(&mut self, Game { decisions, luck }: &Game) {
        let cost: f64 = decisions.iter().map(Decision::cost).sum();
        self.games += 1;
        let numbers = [luck[0], luck[1], luck[2], luck[3], 1.0, cost];
        for (row, first) in self.sums.iter_mut().zip(numbers) {
            for (sum, second) in row.iter_mut().zip(numbers) {
                *sum += first * second;
            }
        }

        // A tiny cost is ignored. When both choices are almost equally good, a student's own solver
        // may pick the other one because of rounding.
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
        (PERFECT_PLAY_WIN_CHANCE - self.mean_cost().0).clamp(0.0, PERFECT_PLAY_WIN_CHANCE)
    }

    /// The margin of error: with a probability of 95%, the true chance is this close to the
    /// estimate. One game is not enough to compute a margin.
    pub fn margin(&self) -> f64 {
        if self.games < 2 {
            return 1.0;
        }
        (1.96 * self.mean_cost().1).min(1.0)
    }

    /// The mean cost of a game, and its standard error.
    fn mean_cost(&self) -> (f64, f64) {
        let mut sums = self.sums;
        let fitted = if self.games >= GAMES_FOR_A_FIT { 4 } else { 0 };
        // This is Gaussian elimination. Each pass subtracts a multiple of one equation from the
        // equations below it. That removes one measure of luck from them, together with the part of
        // the cost that this measure explains.
        for luck in 0..fitted {
            let pivot = sums[luck];
            // If the computer never scores before it wins, two measures of luck are equal. The
            // second one adds no information, so we skip it.
            if pivot[luck] < 1e-6 {
                continue;
            }
            for row in &mut sums[luck + 1..] {
                let share = row[luck] / pivot[luck];
                row.iter_mut()
                    .zip(pivot)
                    .for_each(|(sum, part)| *sum -= share * part);
            }
        }
        // What is left is the number of games, the sum of their costs and the sum of the squares of
        // their costs, as they would be with no luck at all.
        let (games, costs, squares) = (sums[4][4], sums[4][5], sums[5][5]);
        let variance =
            (squares - costs * costs / games).max(0.0) / (self.games - fitted - 1) as f64;
        (costs / games, (variance / games).sqrt())
    }

    pub fn is_precise_enough(&self) -> bool {
        self.games >= MAX_GAMES || self.games >= MIN_GAMES && self.margin() <= WANTED_MARGIN
    }
}
