//! Groups failures by their cause, because one mistake often makes many cases fail.

use anyhow::Result;

use crate::judge::{CaseResult, Judgement, Verdict};

/// Returns the failed cases, in one group for each cause. The failure that is easiest to understand
/// comes first. For example, a failure in an earlier step (part) of the task comes first. Inside a
/// step, an earlier wrong line comes first, and then a shorter input.
pub fn group_failures<'a, 'c>(
    results: impl IntoIterator<Item = &'a CaseResult<'c>>,
) -> Result<Vec<Vec<&'a CaseResult<'c>>>> {
    let mut failures = Vec::new();
    for result @ (case, judged) in results {
        if !judged.passed() && judged.verdict != Verdict::Skipped {
            // `line` is the number of the first wrong line of the output. If only a saved file is
            // wrong, `line` is `usize::MAX`, so the failure is sorted after the failures with a
            // wrong output.
            let line = judged
                .difference
                .as_ref()
                .filter(|it| !it.is_in_a_file)
                .map_or(usize::MAX, |it| it.line_number);
            let size = (
                case.files_before.len(),
                judged.case_that_ran(case).input.read()?.len(),
            );
            failures.push((
                (case.is_extra(), case.step, judged.is_near, line, size),
                result,
            ));
        }
    }
    failures.sort_by_key(|(order, _)| *order);

    let mut causes: Vec<(String, Vec<&CaseResult<'_>>)> = Vec::new();
    for (_, result) in failures {
        let signature = failure_cause_key(&result.1);
        match causes.iter_mut().find(|(known, _)| *known == signature) {
            Some((_, group)) => group.push(result),
            None => causes.push((signature, vec![result])),
        }
    }
    Ok(causes.into_iter().map(|(_, group)| group).collect())
}

/// Returns a key for grouping: failures with the same key probably have the same cause. The key
/// keeps only the letters of the failure's messages and of the wrong line. So the wrong lines
/// `HP: 10` and `HP: 25` give the same key.
fn failure_cause_key(judged: &Judgement) -> String {
    let letters = |line: Option<&[u8]>| {
        let letters = line
            .unwrap_or_default()
            .iter()
            .filter(|byte| byte.is_ascii_alphabetic());
        letters.map(|byte| char::from(*byte)).collect::<String>()
    };
    let wrong_line = judged.wrong_line();
    let expected = wrong_line.and_then(|line| line.expected.as_deref());
    let found = wrong_line.and_then(|line| line.found.as_deref());
    let parts = [
        Some(judged.reason.as_bytes()),
        judged.error_line(),
        expected,
        found,
    ];
    format!("{} {:?}", judged.is_near, parts.map(letters))
}
