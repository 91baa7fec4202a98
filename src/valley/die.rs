//! The six-sided die. Both players roll the same die.

use std::collections::VecDeque;

use crate::rng::Lcg;

#[derive(Debug)]
pub struct Die {
    /// The results given with `--dice`. The die uses all of them before it gives random results.
    chosen: VecDeque<usize>,
    rng: Lcg,
}

impl Die {
    pub fn new(chosen: Vec<usize>, seed: i64) -> Die {
        Die {
            chosen: chosen.into(),
            rng: Lcg::new(seed),
        }
    }

    pub fn roll(&mut self) -> usize {
        match self.chosen.pop_front() {
            Some(face) => face,
            None => self.rng.within(1..=6) as usize,
        }
    }
}
