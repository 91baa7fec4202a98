//! Makes a failing input small, by cutting and lowering the generator's choices for as long as the
//! solution still fails in the same way. `generators/choices.rs` says why the input stays valid.

use std::collections::HashSet;
use std::iter::successors;

use anyhow::Result;

use super::search::Failure;
use crate::generators::Choices;
use crate::judge::Judge;
use crate::katas::Case;

/// The effort is limited by a count, not by the clock, so that it always stops at the same input.
const EFFORT: usize = 600;
/// A run that times out takes as long as hundreds of others.
const EFFORT_OF_A_TIMEOUT: usize = 150;

pub fn shrink(judge: &Judge<'_>, failure: Failure) -> Result<Failure> {
    let mut shrinker = Shrinker {
        judge,
        best: failure,
        tried: HashSet::new(),
        effort: 0,
    };
    loop {
        let before = size(&shrinker.best.case)?;
        shrinker.cut_the_end()?;
        shrinker.cut_runs()?;
        shrinker.lower_each()?;
        if size(&shrinker.best.case)? == before {
            return Ok(shrinker.best);
        }
    }
}

/// Fewer lines come first, then fewer bytes, then the alphabet. The files count as input.
fn size(case: &Case) -> Result<(usize, usize, String)> {
    let mut input = case.input.text()?;
    for file in case.before.values() {
        input += &file.text()?;
    }
    Ok((input.lines().count(), input.len(), input))
}

/// `n`, `n / 2`, `n / 4` and so on, down to 1.
fn halves(n: usize) -> impl Iterator<Item = usize> {
    successors(Some(n), |n| Some(n / 2)).take_while(|n| *n > 0)
}

struct Shrinker<'a> {
    judge: &'a Judge<'a>,
    best: Failure,
    tried: HashSet<String>,
    effort: usize,
}

impl Shrinker<'_> {
    /// Whatever comes after the mistake goes first, in a few large cuts.
    fn cut_the_end(&mut self) -> Result<()> {
        for length in halves(self.best.choices.len()) {
            self.attempt(|choices| choices.truncate(choices.len().saturating_sub(length)))?;
        }
        Ok(())
    }

    /// Cuts out neighbouring choices: a party's member, a command and its answers.
    fn cut_runs(&mut self) -> Result<()> {
        let long = halves(self.best.choices.len() / 2).filter(|length| *length > 6);
        for length in long.chain((1..=6).rev()) {
            let mut start = 0;
            while start + length <= self.best.choices.len() {
                if !self.attempt(|choices| drop(choices.drain(start..start + length)))? {
                    start += 1 + length / 4;
                }
            }
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Result<()> {
        let mut at = 0;
        while let Some(&choice) = self.best.choices.get(at) {
            let mut lowered = false;
            for step in halves(choice as usize) {
                lowered = lowered || self.attempt(|choices| choices[at] = choice - step as u32)?;
            }
            if !lowered {
                at += 1;
            }
        }
        Ok(())
    }

    /// Keeps a change if its input is smaller and fails in the same way, and tells whether it did.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<u32>)) -> Result<bool> {
        if self.effort >= EFFORT {
            return Ok(false);
        }
        let mut list = self.best.choices.clone();
        change(&mut list);
        let mut choices = Choices::replay(list);
        let case =
            self.judge
                .kata
                .generate(self.best.case.step, &mut choices, self.best.game_seed)?;
        if size(&case)? >= size(&self.best.case)? || !self.tried.insert(size(&case)?.2) {
            return Ok(false);
        }

        self.effort += 1;
        let Some(failure) = Failure::of(self.judge, case, choices, self.best.game_seed)? else {
            return Ok(false);
        };
        if failure.judged.never_ended() {
            self.effort += EFFORT_OF_A_TIMEOUT;
        }
        let is_alike = failure.judged.verdict == self.best.judged.verdict;
        if is_alike {
            self.best = failure;
        }
        Ok(is_alike)
    }
}
