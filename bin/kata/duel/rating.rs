//! A strategy's chance of beating perfect play.
//!
//! Counting wins would take a hundred thousand games. There is a quicker way. The solver knows how
//! much chance of winning each bad decision throws away, and the **cost** of a game is the sum of
//! those amounts. The die helps neither side on average. So the strategy's chance of winning is that
//! of perfect play, minus the mean cost of a game.
//!
//! Luck still changes the cost of one game: a lucky player stays in the race for longer, and has
//! more to throw away. A **least-squares fit** removes that noise. Picture each game as a point, with
//! its luck from left to right and its cost from bottom to top. The fit is the straight line that is
//! closest to all the points: the squares of their distances from it have the least sum.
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
//! To find it, it is enough to know the sum, over all games, of each of those numbers multiplied by
//! each other one. Those sums are the equations of the fit (its "normal equations"), and
//! `mean_cost` solves them for `mean`. With the fit, a weak strategy needs several times fewer games.

use super::table::{Decision, Game};

/// Neller and Presser's value for whoever moves first, which the computer does.
pub const PERFECT_PLAY: f64 = 0.530_592_725;
pub const HOLD_AT_20: f64 = 0.4917;

/// With fewer games, a rare but costly mistake may not have come up yet.
const FEWEST_GAMES: usize = 1500;
const MOST_GAMES: usize = 20_000;
/// With this margin, the estimate is almost never wrong by as much as half a percentage point.
const WANTED_MARGIN: f64 = 0.003;
/// With fewer games, the fit would be mostly noise.
const GAMES_FOR_A_FIT: usize = 100;
const DECISIONS_SHOWN: usize = 3;

#[derive(Default)]
pub struct Rating {
    pub games: usize,
    /// A game gives six numbers: its four of luck, a 1, and its cost. These are the sums, over all
    /// games, of each of them times each.
    sums: [[f64; 6]; 6],
    /// The costliest first, each in a different position.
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
        (PERFECT_PLAY - self.mean_cost().0).clamp(0.0, PERFECT_PLAY)
    }

    /// 19 times in 20, the true chance is within this margin. One game alone gives no margin.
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
        // This is Gaussian elimination. Each round subtracts one equation from those below it, so
        // that one measure of luck, and the part of the cost that it explains, drops out of them.
        for luck in 0..fitted {
            let pivot = sums[luck];
            // If the computer never scores before it wins, two measures are the same, and the
            // second one explains nothing more.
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

    pub fn is_sure_enough(&self) -> bool {
        self.games >= MOST_GAMES || self.games >= FEWEST_GAMES && self.margin() <= WANTED_MARGIN
    }
}
