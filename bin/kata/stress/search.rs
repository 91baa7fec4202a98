//! Looks for an input that a solution gets wrong.

use anyhow::Result;
use rayon::prelude::*;

use crate::generators::Choices;
use crate::judge::{Judge, Judgement};
use crate::katas::Case;

/// An input that the solution gets wrong, with the random numbers (`choices`) and the seed that can
/// generate the same input again.
pub struct Failure {
    pub choices: Vec<u32>,
    pub game_seed: i64,
    pub case: Case,
    pub judged: Judgement,
    pub output: Vec<u8>,
}

impl Failure {
    /// Runs the solution on a generated case. Returns `None` if the solution passes.
    pub fn find_in_case(
        judge: &Judge<'_>,
        case: Case,
        choices: Choices,
        game_seed: i64,
    ) -> Result<Option<Failure>> {
        let (judged, output) = judge.judge_case_with_output(&case)?;
        Ok((!judged.passed()).then_some(Failure {
            choices: choices.recorded,
            game_seed,
            case,
            judged,
            output,
        }))
    }
}

/// Tries `runs` inputs that use the steps up to `step`. Returns the first failure and says which
/// input failed (1 is the first input).
pub fn find_failing_input(
    judge: &Judge<'_>,
    step: usize,
    seed: i64,
    runs: usize,
    tick: impl Fn() + Sync,
) -> Result<Option<(usize, Failure)>> {
    let attempt = |run: usize| {
        tick();
        let game_seed = Choices::random(!seed, run).number_below(10_000).into();
        let mut choices = Choices::random(seed, run);
        let case = judge.kata.generate_case(step, &mut choices, game_seed)?;
        let failure = Failure::find_in_case(judge, case, choices, game_seed)?;
        Ok(failure.map(|failure| (run + 1, failure)))
    };
    // We take the failure with the lowest number, even if another thread finds a failure first. So
    // the report does not depend on timing.
    (0..runs)
        .into_par_iter()
        .find_map_first(|run| attempt(run).transpose())
        .transpose()
}
