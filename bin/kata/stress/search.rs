//! Looks for an input that a solution gets wrong.

use anyhow::Result;
use rayon::prelude::*;

use crate::generators::Choices;
use crate::judge::{Judge, Judged};
use crate::katas::Case;

/// An input that the solution gets wrong, with the choices and the seed that generate it again.
pub struct Failure {
    pub choices: Vec<u32>,
    pub game_seed: i64,
    pub case: Case,
    pub judged: Judged,
    pub output: Vec<u8>,
}

impl Failure {
    /// Runs the solution on a generated case. Returns `None` if the solution passes.
    pub fn of(
        judge: &Judge<'_>,
        case: Case,
        choices: Choices,
        game_seed: i64,
    ) -> Result<Option<Failure>> {
        let (judged, output) = judge.with_output(&case)?;
        Ok((!judged.passed()).then_some(Failure {
            choices: choices.recorded,
            game_seed,
            case,
            judged,
            output,
        }))
    }
}

/// Tries `runs` inputs that use the steps up to `step`. Returns the first failure and the number of
/// its input, counted from 1.
pub fn search(
    judge: &Judge<'_>,
    step: usize,
    seed: i64,
    runs: usize,
    tick: impl Fn() + Sync,
) -> Result<Option<(usize, Failure)>> {
    let attempt = |run: usize| {
        tick();
        let game_seed = Choices::random(!seed, run).below(10_000).into();
        let mut choices = Choices::random(seed, run);
        let case = judge.kata.generate(step, &mut choices, game_seed)?;
        let failure = Failure::of(judge, case, choices, game_seed)?;
        Ok(failure.map(|failure| (run + 1, failure)))
    };
    // We take the failure with the lowest number, even if another one finishes first. So the report
    // does not depend on timing.
    (0..runs)
        .into_par_iter()
        .find_map_first(|run| attempt(run).transpose())
        .transpose()
}
