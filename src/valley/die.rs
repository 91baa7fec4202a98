//! The six-sided die. Both players roll the same die.

use std::collections::VecDeque;

use crate::rng::Lcg;

#[derive(Debug)]
pub struct Die {
    /// The results given with `--dice`. The die uses all of them before it gives random results.
    preset_faces: VecDeque<usize>,
    rng: Lcg,
}

impl Die {
    pub fn new(preset_faces: Vec<usize>, seed: i64) -> Die {
        Die {
            preset_faces: preset_faces.into(),
            rng: Lcg::new(seed),
        }
    }

    pub fn roll(&mut self) -> usize {
        match self.preset_faces.pop_front() {
            Some(face) => face,
            None => self.rng.within(1..=6) as usize,
        }
    }
}
