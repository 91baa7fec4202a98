//! Estimates the chance that a valley strategy beats a perfect player.
//!
//! To measure this chance by counting wins, we would need a hundred thousand games. There is a
//! quicker way. The code that computes the perfect strategy knows how much each bad decision lowers
//! the chance of winning. The **cost** of a game is the sum of those amounts. On average, the die
//! helps neither side. So the strategy's chance of winning is the chance of perfect play, minus the
//! mean cost of a game.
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
//! them to find `mean`. With the fit, a weak strategy needs several times fewer games.

use super::table::{Decision, Game};

/// The chance that the first player wins when both play perfectly, as published by the researchers
/// Neller and Presser. The computer always moves first.
pub const PERFECT_PLAY_WIN_CHANCE: f64 = 0.530_592_725;
/// The chance that the computer beats a perfect player, if it ends each turn as soon as the turn
/// total is 20 or more.
pub const HOLD_AT_20_WIN_CHANCE: f64 = 0.4917;

/// A rating needs at least this many games. With fewer games, a rare but costly mistake may not
/// have happened yet.
const MIN_GAMES: usize = 1500;
const MAX_GAMES: usize = 20_000;
/// With this margin of error, the estimate is almost never wrong by as much as half a percentage
/// point.
const TARGET_MARGIN_OF_ERROR: f64 = 0.003;
/// The correction for luck (the least-squares fit) needs at least this many games. With fewer
/// games, the correction would be mostly random.
const MIN_GAMES_TO_CORRECT_FOR_LUCK: usize = 100;
const MAX_DECISIONS_SHOWN: usize = 3;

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

        // A tiny cost is ignored. When both choices are almost equally good, a student's program
        // may compute that the other choice is better, because of rounding.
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
        self.costliest.truncate(MAX_DECISIONS_SHOWN);
    }

    pub fn win_chance(&self) -> f64 {
        (PERFECT_PLAY_WIN_CHANCE - self.mean_cost().0).clamp(0.0, PERFECT_PLAY_WIN_CHANCE)
    }

    /// The margin of error: with a probability of 95%, the true chance is this close to the
    /// estimate. One game is not enough to compute a margin.
    pub fn margin_of_error(&self) -> f64 {
        if self.games < 2 {
            return 1.0;
        }
        (1.96 * self.mean_cost().1).min(1.0)
    }

    /// Returns the mean cost of a game, and the standard error of that mean. The standard error
    /// says how far the estimate typically is from the true mean.
    fn mean_cost(&self) -> (f64, f64) {
        let mut sums = self.sums;
        let fitted = if self.games >= MIN_GAMES_TO_CORRECT_FOR_LUCK {
            4
        } else {
            0
        };
        // This is Gaussian elimination, a standard way to solve equations. Each round of the loop
        // subtracts a multiple of one equation from the equations below it. That removes one
        // measure of luck from them, together with the part of the cost that this measure explains.
        for luck in 0..fitted {
            let pivot = sums[luck];
            // If the computer never scores before it wins, two measures of luck are equal. The
            // second measure adds no information, so we skip it.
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
        // The remaining sums are the number of games, the sum of their costs and the sum of the
        // squares of their costs, as they would be with no luck at all.
        let (games, costs, squares) = (sums[4][4], sums[4][5], sums[5][5]);
        let variance =
            (squares - costs * costs / games).max(0.0) / (self.games - fitted - 1) as f64;
        (costs / games, (variance / games).sqrt())
    }

    pub fn is_precise_enough(&self) -> bool {
        self.games >= MAX_GAMES
            || self.games >= MIN_GAMES && self.margin_of_error() <= TARGET_MARGIN_OF_ERROR
    }
}
