//! Decides which failed cases are **near**, which means nearly right. In a near case, all the
//! numbers and names are right, and only the **wording** (the text around them) differs from the
//! answer. The program must also use the same wording in every case. One difference in wording,
//! such as `Bye.` in place of `Goodbye.`, is called a **slip**.
//!
//! 1. `fixed_text.rs` learns which text of the answers depends on the input, and which does not.
//! 2. `pairing.rs` pairs each line of an answer with what the program printed for that line.
//! 3. `wording.rs` removes the numbers and names from those pairs, so that cases can be compared.
//! 4. `evidence.rs` compares the cases. If it is not sure about a case, that case is not near.

mod evidence;
mod fixed_text;
pub mod line;
mod pairing;
#[cfg(test)]
mod tests;
mod wording;

use anyhow::Result;

pub use self::fixed_text::MAX_COMPARED_TEXT_BYTES;
use self::fixed_text::{trim_text, FixedText};
use self::line::Line;
use self::wording::WordingPair;
use super::results::{CaseResult, Judgement};
use crate::katas::{Case, Kata};

/// Finds the failed cases in which only the wording or the exit code is wrong. In their results, it
/// sets `is_near` to true, and lists the differences in wording in `slips`. Returns whether running
/// more cases could change those decisions.
pub fn find_slips(kata: &Kata, results: &mut [CaseResult<'_>]) -> Result<bool> {
    let may_be_near = |(_, judged): &CaseResult<'_>| !judged.passed() && judged.output.is_some();
    if !results.iter().any(may_be_near) {
        return Ok(false);
    }
    let fixed = FixedText::from_kata(kata)?;
    let mut indices = Vec::new();
    let mut cases = Vec::new();
    for (at, (case, judged)) in results.iter().enumerate() {
        if let Some(wordings) = compare_case_with_answer(case, judged, &fixed)? {
            indices.push(at);
            cases.push(wordings);
        }
    }

    let mut needs_more_cases = false;
    let only_slips = evidence::has_only_slips_per_case(&cases);
    for ((at, wordings), only_slips) in indices.into_iter().zip(&cases).zip(only_slips) {
        let is_reworded = wordings.iter().any(WordingPair::is_different);
        let is_a_guess = is_reworded && output_may_be_a_guess(at, results, &fixed)?;
        needs_more_cases |= is_reworded;
        let judged = &mut results[at].1;
        judged.is_near = !judged.passed() && only_slips && !is_a_guess;
        let changes = wordings.iter().flat_map(|wording| &wording.changes);
        judged.slips.clear();
        for change in changes.filter(|_| judged.is_near) {
            if judged.slips.iter().all(|slip| slip.id != change.slip.id) {
                judged.slips.push(change.slip.clone());
            }
        }
    }
    Ok(needs_more_cases)
}

/// For each line of the answer, returns the expected text and the text that the program printed.
/// Returns `None` if more than the wording is wrong (a number, for example), or if the answer is
/// too long to compare.
fn compare_case_with_answer(
    case: &Case,
    judged: &Judgement,
    fixed: &FixedText,
) -> Result<Option<Vec<WordingPair>>> {
    let answer = judged.case_that_ran(case).answer.read()?;
    let output = match &judged.output {
        _ if answer.len() > MAX_COMPARED_TEXT_BYTES => return Ok(None),
        _ if judged.passed() => trim_text(&answer),
        Some(output) => trim_text(output),
        None => return Ok(None),
    };
    // A program that printed nothing is never nearly right.
    if output.is_empty() {
        return Ok(None);
    }
    let answer = fixed.split_into_lines(&answer);
    let pairs = pairing::pair_lines(&answer, &line::tokens(&output), fixed);
    Ok(pairs.map(|pairs| wording::compare_line_pairs(&pairs, fixed)))
}

/// Whether the program may have printed its output without computing anything. This matters for a
/// one-line answer with no number or name, such as `IMPOSSIBLE`. Suppose that the program prints
/// `No` instead. If it also prints `No` in a case with a different answer, then `No` is only a
/// guess.
fn output_may_be_a_guess(at: usize, results: &[CaseResult<'_>], fixed: &FixedText) -> Result<bool> {
    let (case, judged) = &results[at];
    let answer = case.answer.read()?;
    let lines = fixed.split_into_lines(&answer);
    let output = judged.output.as_deref().unwrap_or_default();
    let has_the_same_letters =
        line::letters(&trim_text(&answer)) == line::letters(&trim_text(output));
    if lines.len() > 1
        || lines.iter().any(Line::has_numbers_or_computed_words)
        || has_the_same_letters
    {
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
    // If all cases have the same answer, such as `Hello, World!`, the loop above had nothing to
    // compare. The output is then a guess, unless it contains the answer or is the answer with a
    // typo.
    let found = Line::new(&line::tokens(&trim_text(output)), |_| false);
    let is_a_typo = |expected: &Line| pairing::count_typos(expected, &found).is_some();
    let has_the_answer = trim_text(output).contains(&trim_text(&answer));
    Ok(!has_other_answers && !lines.iter().any(is_a_typo) && !has_the_answer)
}
