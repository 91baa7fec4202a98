//! Decides which failures are **near**. In a near failure, all the numbers and names are right.
//! Only the wording differs from the answer, and the program uses its own wording in the same way
//! in every case. Such a difference in wording is called a **slip**.
//!
//! 1. `fixed_text.rs` learns which text of the answers depends on the input, and which does not.
//! 2. `pairing.rs` pairs each line of an answer with what the program printed for it.
//! 3. `wording.rs` removes the numbers and names from those pairs, so that cases can be compared.
//! 4. `evidence.rs` compares the cases. If the result is not certain, a failure is not near.

mod evidence;
mod fixed_text;
pub mod line;
mod pairing;
#[cfg(test)]
mod tests;
mod wording;

use anyhow::Result;

pub use self::fixed_text::MAX_TEXT_BYTES;
use self::fixed_text::{trim_text, FixedText};
use self::line::Line;
use self::wording::Wording;
use super::results::{CaseResult, Judgement};
use crate::katas::{Case, Kata};

/// Sets `near` and `slips` in each result. Returns whether running more cases could change the
/// decision.
pub fn find_slips(kata: &Kata, results: &mut [CaseResult<'_>]) -> Result<bool> {
    let may_be_near = |(_, judged): &CaseResult<'_>| !judged.passed() && judged.output.is_some();
    if !results.iter().any(may_be_near) {
        return Ok(false);
    }
    let fixed = FixedText::from_kata(kata)?;
    let mut indices = Vec::new();
    let mut cases = Vec::new();
    for (at, (case, judged)) in results.iter().enumerate() {
        if let Some(wordings) = wordings_of(case, judged, &fixed)? {
            indices.push(at);
            cases.push(wordings);
        }
    }

    let mut needs_more_cases = false;
    let only_slips = evidence::has_only_slips_per_case(&cases);
    for ((at, wordings), only_slips) in indices.into_iter().zip(&cases).zip(only_slips) {
        let is_reworded = wordings.iter().any(Wording::is_different);
        let is_a_guess = is_reworded && may_be_a_guess(at, results, &fixed)?;
        needs_more_cases |= is_reworded;
        let judged = &mut results[at].1;
        judged.near = !judged.passed() && only_slips && !is_a_guess;
        let changes = wordings.iter().flat_map(|wording| &wording.changes);
        judged.slips.clear();
        for change in changes.filter(|_| judged.near) {
            if judged.slips.iter().all(|slip| slip.id != change.slip.id) {
                judged.slips.push(change.slip.clone());
            }
        }
    }
    Ok(needs_more_cases)
}

/// Returns the wording that the program used for each line of the answer, or `None` if more than
/// the wording is wrong.
fn wordings_of(case: &Case, judged: &Judgement, fixed: &FixedText) -> Result<Option<Vec<Wording>>> {
    let answer = judged.case_that_ran(case).answer.read()?;
    let output = match &judged.output {
        _ if answer.len() > MAX_TEXT_BYTES => return Ok(None),
        _ if judged.passed() => trim_text(&answer),
        Some(output) => trim_text(output),
        None => return Ok(None),
    };
    // An empty output is never near.
    if output.is_empty() {
        return Ok(None);
    }
    let answer = fixed.split_into_lines(&answer);
    let pairs = pairing::pair_lines(&answer, &line::tokens(&output), fixed);
    Ok(pairs.map(|pairs| wording::wordings_of_pairs(&pairs, fixed)))
}

/// Whether the program may have guessed a one-line answer. An answer such as `IMPOSSIBLE` contains
/// no value that shows that the program computed it. Suppose that the program prints `No` instead.
/// We accept `No` only if the program never prints it in a case that has a different answer.
fn may_be_a_guess(at: usize, results: &[CaseResult<'_>], fixed: &FixedText) -> Result<bool> {
    let (case, judged) = &results[at];
    let answer = case.answer.read()?;
    let lines = fixed.split_into_lines(&answer);
    let output = judged.output.as_deref().unwrap_or_default();
    let has_the_same_letters =
        line::letters(&trim_text(&answer)) == line::letters(&trim_text(output));
    if lines.len() > 1 || lines.iter().any(Line::has_values) || has_the_same_letters {
        return Ok(false);
    }
    let mut has_other_answers = false;
    for (other_case, other) in results {
        if trim_text(&other_case.answer.read()?) != trim_text(&answer) {
            has_other_answers = true;
            if other.output == judged.output {
                return Ok(true);
            }
        }
    }
    // All cases may have the same answer, such as `Hello, World!`. Then we accept only an output
    // that has a typo, or that contains the answer.
    let found = Line::new(&line::tokens(&trim_text(output)), |_| false);
    let is_a_typo = |expected: &Line| pairing::count_typos(expected, &found).is_some();
    let has_the_answer = trim_text(output).contains(&trim_text(&answer));
    Ok(!has_other_answers && !lines.iter().any(is_a_typo) && !has_the_answer)
}
