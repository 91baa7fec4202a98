//! Pig solved by textbook value iteration, to check the fast solver and to time it against. To be a
//! fair baseline it keeps one flat array, and sweeps from high scores to low, the way values flow.

pub struct Solved {
    goal: usize,
    p: Vec<f64>,
}

impl Solved {
    /// The chance of winning with score i, against score j, with turn total k.
    pub fn chance(&self, i: usize, j: usize, k: usize) -> f64 {
        self.p[self.index(i, j, k)]
    }

    /// Each turn has room for six totals past the goal, which stay at 1.
    fn index(&self, i: usize, j: usize, k: usize) -> usize {
        (i * self.goal + j) * (self.goal + 6) + k
    }

    /// Works out every state again, in place, and gives the largest move.
    fn sweep(&mut self) -> f64 {
        let mut largest_move: f64 = 0.0;
        for i in (0..self.goal).rev() {
            for j in (0..self.goal).rev() {
                let lost_turn = 1.0 - self.chance(j, i, 0);
                for k in (0..self.goal - i).rev() {
                    let at = self.index(i, j, k);
                    let ahead: f64 = self.p[at + 2..=at + 6].iter().sum();
                    let roll = (lost_turn + ahead) / 6.0;
                    let hold = 1.0 - self.chance(j, i + k, 0);
                    let best = if k == 0 || roll > hold { roll } else { hold };
                    largest_move = largest_move.max((best - self.p[at]).abs());
                    self.p[at] = best;
                }
            }
        }
        largest_move
    }
}

/// Sweeps over all states until none moves by more than `tolerance`.
pub fn value_iteration(goal: usize, tolerance: f64) -> Solved {
    let p = vec![1.0; goal * goal * (goal + 6)];
    let mut solved = Solved { goal, p };
    while solved.sweep() > tolerance {}
    solved
}
