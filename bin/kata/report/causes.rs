//! Sorts failures by their cause, since one mistake often fails many cases.

use anyhow::Result;

use crate::judge::{Judged, Outcome, Verdict};

/// The failures of each cause. Causes and failures both come with the most direct first: that of
/// the earliest step, which goes wrong soonest, and has the least to read.
pub fn group<'a, 'c>(
    outcomes: impl IntoIterator<Item = &'a Outcome<'c>>,
) -> Result<Vec<Vec<&'a Outcome<'c>>>> {
    let mut failures = Vec::new();
    for outcome @ (case, judged) in outcomes {
        if !judged.passed() && judged.verdict != Verdict::Skipped {
            // A difference in a file comes after all of the output.
            let line = judged
                .difference
                .as_ref()
                .filter(|it| !it.is_in_a_file)
                .map_or(usize::MAX, |it| it.line);
            let size = (case.before.len(), case.input.read()?.len());
            failures.push(((case.step, judged.near, line, size), outcome));
        }
    }
    failures.sort_by_key(|(directness, _)| *directness);

    let mut causes: Vec<(String, Vec<&Outcome<'_>>)> = Vec::new();
    for (_, outcome) in failures {
        let signature = signature(&outcome.1);
        match causes.iter_mut().find(|(known, _)| *known == signature) {
            Some((_, alike)) => alike.push(outcome),
            None => causes.push((signature, vec![outcome])),
        }
    }
    Ok(causes.into_iter().map(|(_, alike)| alike).collect())
}

/// Failures have one cause if the same words go wrong, whatever the numbers.
fn signature(judged: &Judged) -> String {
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
        judged.complaint(),
        expected,
        found,
    ];
    format!("{} {:?}", judged.near, parts.map(letters))
}
