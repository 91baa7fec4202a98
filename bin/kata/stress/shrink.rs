//! Makes a failing input smaller. A generator makes each input from a list of random numbers,
//! called **choices**. This module removes some choices or makes them smaller, while the solution
//! still fails in the same way. `generators/choices.rs` explains why the input stays valid.

use std::collections::HashSet;
use std::iter::successors;

use anyhow::Result;

use super::search::Failure;
use crate::generators::Choices;
use crate::judge::Judge;
use crate::katas::Case;

/// Shrinking stops after this many runs. We count runs and not seconds, so that the result is the
/// same on every computer.
const MAX_RUNS: usize = 600;
/// A run that times out takes as long as hundreds of normal runs, so we add this number to the
/// count of runs.
const EXTRA_RUNS_COUNTED_PER_TIMEOUT: usize = 150;

pub fn shrink(judge: &Judge<'_>, failure: Failure) -> Result<Failure> {
    let mut shrinker = Shrinker {
        judge,
        best: failure,
        tried: HashSet::new(),
        runs_used: 0,
    };
    loop {
        let before = size_key(&shrinker.best.case)?;
        shrinker.remove_from_end()?;
        shrinker.remove_groups()?;
        shrinker.reduce_each_choice()?;
        if size_key(&shrinker.best.case)? == before {
            return Ok(shrinker.best);
        }
    }
}

/// Returns a key for comparing cases: first the number of lines, then the number of bytes, then the
/// text in alphabetical order. The case's files count as part of the input.
fn size_key(case: &Case) -> Result<(usize, usize, String)> {
    let mut input = case.input.text()?;
    for file in case.files_before.values() {
        input += &file.text()?;
    }
    Ok((input.lines().count(), input.len(), input))
}

/// Returns `n`, `n / 2`, `n / 4` and so on, down to 1.
fn repeated_halves(n: usize) -> impl Iterator<Item = usize> {
    successors(Some(n), |n| Some(n / 2)).take_while(|n| *n > 0)
}

struct Shrinker<'a> {
    judge: &'a Judge<'a>,
    best: Failure,
    tried: HashSet<String>,
    runs_used: usize,
}

impl Shrinker<'_> {
    /// Removes choices from the end, in large pieces. The input after the program's mistake is not
    /// needed.
    fn remove_from_end(&mut self) -> Result<()> {
        for length in repeated_halves(self.best.choices.len()) {
            self.try_change(|choices| choices.truncate(choices.len().saturating_sub(length)))?;
        }
        Ok(())
    }

    /// Removes groups of neighbouring choices. Such a group may stand for one hero in priest, or
    /// for one command and its answers in owca.
    fn remove_groups(&mut self) -> Result<()> {
        let long = repeated_halves(self.best.choices.len() / 2).filter(|length| *length > 6);
        for length in long.chain((1..=6).rev()) {
            let mut start = 0;
            while start + length <= self.best.choices.len() {
                if !self.try_change(|choices| drop(choices.drain(start..start + length)))? {
                    start += 1 + length / 4;
                }
            }
        }
        Ok(())
    }

    fn reduce_each_choice(&mut self) -> Result<()> {
        let mut at = 0;
        while let Some(&choice) = self.best.choices.get(at) {
            let mut lowered = false;
            for step in repeated_halves(choice as usize) {
                lowered =
                    lowered || self.try_change(|choices| choices[at] = choice - step as u32)?;
            }
            if !lowered {
                at += 1;
            }
        }
        Ok(())
    }

    /// Tries a change to the choices. The change is kept if the new input is smaller and the
    /// solution fails in the same way. Returns whether the change was kept.
    fn try_change(&mut self, change: impl FnOnce(&mut Vec<u32>)) -> Result<bool> {
        if self.runs_used >= MAX_RUNS {
            return Ok(false);
        }
        let mut list = self.best.choices.clone();
        change(&mut list);
        let mut choices = Choices::replay(list);
        let case = self.judge.kata.generate_case(
            self.best.case.step,
            &mut choices,
            self.best.game_seed,
        )?;
        if size_key(&case)? >= size_key(&self.best.case)? || !self.tried.insert(size_key(&case)?.2)
        {
            return Ok(false);
        }

        self.runs_used += 1;
        let Some(failure) = Failure::find_in_case(self.judge, case, choices, self.best.game_seed)?
        else {
            return Ok(false);
        };
        if failure.judged.hit_time_or_output_limit() {
            self.runs_used += EXTRA_RUNS_COUNTED_PER_TIMEOUT;
        }
        let has_same_verdict = failure.judged.verdict == self.best.judged.verdict;
        if has_same_verdict {
            self.best = failure;
        }
        Ok(has_same_verdict)
    }
}
