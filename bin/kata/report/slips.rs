//! Describes a program's slips. A **slip** is a difference in wording only (see `judge/near/`).
//! Each slip is described once, even if many cases have it.

use std::cmp::Reverse;

use super::display::shorten_line;
use crate::judge::{CaseResult, Slip, Verdict};
use crate::katas::Case;

const MAX_SLIPS_SHOWN: usize = 4;
const MAX_EXAMPLE_BYTES: usize = 60;

/// Explains why the near cases fail. A case is **near** if only its wording or its exit code is
/// wrong. A line is quoted only from a case for which `may_quote` is true.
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
    for (slip, count) in slips.iter().take(MAX_SLIPS_SHOWN) {
        lines.push(format!(
            "Near: {}, in {}.",
            describe_slip(slip),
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

fn describe_slip(slip: &Slip) -> String {
    let (mut expected, mut found) = (slip.expected.trim_end(), slip.found.trim_end());
    // Spaces and line breaks at the end are shown only if they are the only difference.
    if expected == found {
        (expected, found) = (&slip.expected, &slip.found);
    }
    let quoted = |line: &str| match line {
        "" => "nothing".to_string(),
        _ => format!("\"{}\"", shorten_line(line.as_bytes(), MAX_EXAMPLE_BYTES)),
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
