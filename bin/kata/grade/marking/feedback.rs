//! Writes the feedback that explains a student's marks.

use anyhow::Result;

use super::exam::{Exam, GENERATED_CASE_PREFIX};
use crate::duel::Strength;
use crate::judge::{CaseResult, Judgement};
use crate::katas::Case;
use crate::report::{self, causes, failure, slips};
use crate::solution::Solution;

/// The feedback shows at most this many lines about one failed case, or this many lines of compiler
/// messages.
const MAX_DETAIL_LINES: usize = 40;
/// The reason of a case that Gradescope's time limit left no time for.
pub const OUT_OF_TIME: &str = "was not judged, because the marking ran out of time";

/// Returns the first lines of the feedback. They are about the whole solution, such as its compile
/// errors. The feedback on each step (each part of the task) comes after these lines.
pub fn introduction_lines(
    exam: &Exam<'_>,
    solution: &Solution,
    results: &[CaseResult<'_>],
    strength: Option<&Strength>,
) -> Vec<String> {
    let mut lines = vec![report::solution_name_line(solution)];
    if solution.launch.is_none() {
        lines.extend(report::compile_error_lines(solution, MAX_DETAIL_LINES));
        return lines;
    }
    if results.iter().any(|(_, it)| it.reason == OUT_OF_TIME) {
        lines.push(
            "The marking ran out of time, so the last cases were not judged and earn nothing. \
            Make your program faster, or tell your teacher."
                .into(),
        );
    }
    let near_percent = (100.0 * exam.near_credit).round();
    if results.iter().any(|(_, judged)| judged.is_near) {
        lines.extend(slips::explain_near_cases(results, |case| !case.is_secret()));
        lines.push(format!("A near case earns {near_percent}% of its marks."));
    }
    lines.extend(
        strength
            .map(report::duel::describe_strategy_strength)
            .unwrap_or_default(),
    );
    if strength.is_some_and(Strength::is_weak) {
        lines.push(format!("So you get {near_percent}% of your score."));
    }
    if !solution.messages.is_empty() && results.iter().any(|(_, judged)| !judged.passed()) {
        lines.push("The compiler warns:".to_string());
        lines.extend(failure::first_compiler_lines(
            &solution.messages,
            MAX_DETAIL_LINES / 2,
        ));
    }
    lines
}

/// Returns the feedback on one step (one part of the task). The feedback says how many cases
/// passed, and which failed case the student should fix first.
pub fn step_feedback(results: &[&CaseResult<'_>], compiles: bool) -> Result<Vec<String>> {
    if results.is_empty() {
        return Ok(vec![
            "This step has only extra cases, so it is not marked.".into()
        ]);
    }
    let mut lines = vec![describe_case_counts(results)];
    // If possible, show a public case (a case that the student already has). The student can run a
    // public case again, and the newly generated cases should stay secret.
    let is_public =
        |case: &Case| !case.name.starts_with(GENERATED_CASE_PREFIX) && !case.is_secret();
    let mut causes = causes::group_failures(results.iter().copied().filter(|it| is_public(it.0)))?;
    if causes.is_empty() {
        causes = causes::group_failures(results.iter().copied())?;
    }
    // `near` is true if a case failed only because of a small mistake, such as a misspelled
    // message. The start of the feedback already explains those cases, so we sort them last.
    causes.sort_by_key(|cause| cause[0].1.is_near);
    let Some((case, judged)) = causes.first().map(|cause| cause[0]).filter(|_| compiles) else {
        return Ok(lines);
    };
    let headline = failure::failure_headline(&case.name, judged);
    lines.push(format!("Start with {headline}"));
    if case.is_secret() {
        lines.push("  This case is secret, so its input and its answer are not shown.".into());
    } else {
        lines.extend(failure::failure_details(judged, MAX_DETAIL_LINES / 2));
        lines.extend(failure::describe_input_line_at_failure(case, judged)?);
        lines.extend(failure::case_input_lines(
            judged.case_that_ran(case),
            MAX_DETAIL_LINES / 2,
        )?);
    }
    Ok(lines)
}

fn describe_case_counts(results: &[&CaseResult<'_>]) -> String {
    let count = |is_counted: fn(&Judgement) -> bool| {
        let results = results.iter();
        results.filter(|(_, judged)| is_counted(judged)).count()
    };
    let (passed, all) = (count(Judgement::passed), results.len());
    let mut text = format!("{passed} of {all} cases passed.");
    let others = [
        (count(|it| it.is_near), "were near"),
        (
            count(|it| it.was_skipped() && it.reason != OUT_OF_TIME),
            "were skipped after repeated time-outs",
        ),
        (
            count(|it| it.reason == OUT_OF_TIME),
            "were not judged, because the marking ran out of time",
        ),
    ];
    for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
        text += &format!(" {count} {what}.");
    }
    text
}
