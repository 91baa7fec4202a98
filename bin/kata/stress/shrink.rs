//! Makes a failing input smaller. Each input is generated from a list of random numbers, called
//! **choices**. This module removes some choices or makes them smaller, and generates the input
//! again. It keeps the new input if the solution still fails in the same way.
//! `generators/choices.rs` explains why the new input is always valid.

use std::collections::HashSet;
use std::iter::successors;

use anyhow::Result;

use super::search::FailingInput;
use crate::generators::RandomChoices;
use crate::judge::Judge;
use crate::katas::Case;

/// We stop making the input smaller after the solution has run this many times. We count runs and
/// not seconds, so that the result is the same on a fast computer and on a slow computer.
const MAX_SOLUTION_RUNS: usize = 600;
/// A run that reaches the time limit takes as long as hundreds of normal runs. So we count it as
/// this many extra runs, and reach `MAX_SOLUTION_RUNS` sooner.
const EXTRA_RUNS_COUNTED_PER_TIMEOUT: usize = 150;

pub fn shrink_input(judge: &Judge<'_>, failure: FailingInput) -> Result<FailingInput> {
    let mut shrinker = InputShrinker {
        judge,
        smallest_failure: failure,
        tried_inputs: HashSet::new(),
        runs_used: 0,
    };
    loop {
        let before = input_size_key(&shrinker.smallest_failure.case)?;
        shrinker.remove_choices_from_end()?;
        shrinker.remove_groups_of_choices()?;
        shrinker.reduce_each_choice()?;
        if input_size_key(&shrinker.smallest_failure.case)? == before {
            return Ok(shrinker.smallest_failure);
        }
    }
}

/// Returns a key that says which of two inputs is smaller. The keys compare the number of lines
/// first, then the number of bytes, and then the text in alphabetical order. Files that the program
/// gets, such as a saved game, are part of the input.
fn input_size_key(case: &Case) -> Result<(usize, usize, String)> {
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

struct InputShrinker<'a> {
    judge: &'a Judge<'a>,
    smallest_failure: FailingInput,
    tried_inputs: HashSet<String>,
    runs_used: usize,
}

impl InputShrinker<'_> {
    /// Tries to remove choices (random numbers) from the end of the list: first all of them, then
    /// half, and so on. This shortens the end of the input. The lines after the program's mistake
    /// are not needed to show the mistake.
    fn remove_choices_from_end(&mut self) -> Result<()> {
        for length in repeated_halves(self.smallest_failure.choices.len()) {
            self.try_change(|choices| choices.truncate(choices.len().saturating_sub(length)))?;
        }
        Ok(())
    }

    /// Tries to remove groups of choices (random numbers) that are next to each other in the list.
    /// One group often makes one piece of the input, such as one hero in the game `priest` or one
    /// command in the game `owca`.
    fn remove_groups_of_choices(&mut self) -> Result<()> {
        let long =
            repeated_halves(self.smallest_failure.choices.len() / 2).filter(|length| *length > 6);
        for length in long.chain((1..=6).rev()) {
            let mut start = 0;
            while start + length <= self.smallest_failure.choices.len() {
                if !self.try_change(|choices| drop(choices.drain(start..start + length)))? {
                    start += 1 + length / 4;
                }
            }
        }
        Ok(())
    }

    fn reduce_each_choice(&mut self) -> Result<()> {
        let mut at = 0;
        while let Some(&choice) = self.smallest_failure.choices.get(at) {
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

    /// Changes a copy of the choices (the list of random numbers), and generates a new input from
    /// the copy. The change is kept if the new input is smaller and the solution fails with the
    /// same verdict, such as "wrong answer". Returns whether the change was kept.
    fn try_change(&mut self, change: impl FnOnce(&mut Vec<u32>)) -> Result<bool> {
        if self.runs_used >= MAX_SOLUTION_RUNS {
            return Ok(false);
        }
        let mut list = self.smallest_failure.choices.clone();
        change(&mut list);
        let mut choices = RandomChoices::replay(list);
        let case = self.judge.kata.generate_case(
            self.smallest_failure.case.step,
            &mut choices,
            self.smallest_failure.game_seed,
        )?;
        if input_size_key(&case)? >= input_size_key(&self.smallest_failure.case)?
            || !self.tried_inputs.insert(input_size_key(&case)?.2)
        {
            return Ok(false);
        }

        self.runs_used += 1;
        let Some(failure) = FailingInput::from_case_if_it_fails(
            self.judge,
            case,
            choices,
            self.smallest_failure.game_seed,
        )?
        else {
            return Ok(false);
        };
        if failure.judgement.hit_time_or_output_limit() {
            self.runs_used += EXTRA_RUNS_COUNTED_PER_TIMEOUT;
        }
        let has_same_verdict = failure.judgement.verdict == self.smallest_failure.judgement.verdict;
        if has_same_verdict {
            self.smallest_failure = failure;
        }
        Ok(has_same_verdict)
    }
}
