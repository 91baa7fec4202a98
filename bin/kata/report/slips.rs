//! Describes a program's slips. A **slip** is a mistake only in the words of a message, such as
//! `Bye.` in place of `Goodbye.` (see `judge/near/`). Each slip is described once, even if it
//! appears in many cases.

use std::cmp::Reverse;

use super::display::shorten_line;
use crate::judge::{CaseResult, Slip, Verdict};
use crate::katas::Case;

const MAX_WORDING_MISTAKES_SHOWN: usize = 4;
const MAX_QUOTED_LINE_BYTES: usize = 60;

/// Explains why the near cases fail. A failed case is **near** if it is almost right: only the
/// words of a message or the exit code are wrong. We quote a case's lines only if `may_quote`
/// returns true for the case, so that the answer of a secret case stays hidden.
pub fn explain_near_cases(
    results: &[CaseResult<'_>],
    may_quote: impl Fn(&Case) -> bool,
) -> Vec<String> {
    let mut slips: Vec<(&Slip, usize)> = Vec::new();
    for (case, judged) in results {
        for slip in &judged.slips {
            let is_named = slips.iter().any(|(named, _)| named.id == slip.id);
            if !is_named && may_quote(case) {
                let has_this_slip =
                    |it: &&CaseResult<'_>| it.1.slips.iter().any(|it| it.id == slip.id);
                slips.push((slip, results.iter().filter(has_this_slip).count()));
            }
        }
    }
    slips.sort_by_key(|(_, count)| Reverse(*count));

    let mut lines = Vec::new();
    for (slip, count) in slips.iter().take(MAX_WORDING_MISTAKES_SHOWN) {
        lines.push(format!(
            "Near: {}, in {}.",
            describe_wording_mistake(slip),
            case_count_text(*count)
        ));
    }
    let crashed = |it: &&CaseResult<'_>| it.1.is_near && it.1.verdict == Verdict::RuntimeError;
    if let Some((_, first)) = results.iter().find(crashed) {
        let apart = if slips.is_empty() {
            ""
        } else {
            "apart from that, "
        };
        lines.push(format!(
            "Near: {apart}the output was right, but then the program {}, in {}.",
            first.reason,
            case_count_text(results.iter().filter(crashed).count())
        ));
    }
    lines
}

fn describe_wording_mistake(slip: &Slip) -> String {
    let (mut expected, mut found) = (slip.expected.trim_end(), slip.found.trim_end());
    // We normally hide the spaces and line breaks at the end of both lines. But if the lines then
    // look the same, those characters are the mistake, so we show them.
    if expected == found {
        (expected, found) = (&slip.expected, &slip.found);
    }
    let quoted = |line: &str| match line {
        "" => "nothing".to_string(),
        _ => format!(
            "\"{}\"",
            shorten_line(line.as_bytes(), MAX_QUOTED_LINE_BYTES)
        ),
    };
    let (found, expected) = (quoted(found), quoted(expected));
    format!("you print {found} where the answer has {expected}")
}

fn case_count_text(count: usize) -> String {
    match count {
        1 => "1 case".to_string(),
        _ => format!("{count} cases"),
    }
}
