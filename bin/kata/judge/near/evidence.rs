//! Compares what a program printed in all the cases, and decides which differences from the answers
//! are slips. A **slip** is a mistake in the wording only, and not in the program's logic.
//!
//! One case is not enough to show whether the wording or the logic is wrong. For example, `Bye.` is
//! a slip if the program always prints it in place of `Goodbye.`, and never in place of another
//! line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use strsim::sorensen_dice;

use super::line::letters;
use super::wording::{ChangeKind, LineChange, WordingPair};

/// We accept at most this many different changes that reword a line or leave out a line. With more
/// changes, a whole feature may be missing from the program.
const MAX_REWORDED_OR_MISSING_LINES: usize = 3;

/// For each case, returns whether every line is right or has only slips (mistakes in the wording).
pub fn has_only_slips_per_case(cases: &[Vec<WordingPair>]) -> Vec<bool> {
    let usage = PrintedWordingCounts::from_cases(cases);
    let keeps_the_meaning = |wording: &WordingPair| {
        !wording.is_different()
            || usage.is_usual_replacement(wording) && !usage.is_ambiguous(wording)
    };
    let is_consistent = |case: &Vec<WordingPair>| case.iter().all(keeps_the_meaning);
    let consistent: Vec<&Vec<WordingPair>> = cases.iter().filter(|it| is_consistent(it)).collect();
    let slips = accepted_slip_ids(&consistent, &usage);
    let is_a_slip = |change: &LineChange| slips.contains(change.slip.id.as_str());
    let has_only_slips = |case: &Vec<WordingPair>| changes_in_differing_lines(case).all(is_a_slip);
    let decide = |case| is_consistent(case) && has_only_slips(case);
    cases.iter().map(decide).collect()
}

fn changes_in_differing_lines(case: &[WordingPair]) -> impl Iterator<Item = &LineChange> {
    let different = case.iter().filter(|wording| wording.is_different());
    different.flat_map(|wording| &wording.changes)
}

/// Returns the ids of the changes that we accept as slips (mistakes in the wording only).
fn accepted_slip_ids<'a>(
    cases: &[&'a Vec<WordingPair>],
    usage: &PrintedWordingCounts<'_>,
) -> BTreeSet<&'a str> {
    let mut counts: BTreeMap<&str, (&LineChange, BTreeSet<usize>)> = BTreeMap::new();
    let mut in_fixed_text = BTreeSet::new();
    for (number, case) in cases.iter().enumerate() {
        for wording in case.iter().filter(|wording| wording.is_different()) {
            for change in &wording.changes {
                let id = change.slip.id.as_str();
                let (_, cases) = counts.entry(id).or_insert((change, BTreeSet::new()));
                cases.insert(number);
                let is_added_again = change.kind == ChangeKind::Added && cases.len() > 1;
                if change.is_in_the_task_text || usage.case_count(wording) > 1 || is_added_again {
                    in_fixed_text.insert(id);
                }
            }
        }
    }

    let mut commonest_first = Vec::from_iter(counts.into_values());
    commonest_first.sort_by_key(|(_, cases)| Reverse(cases.len()));
    let mut changes: Vec<&LineChange> = commonest_first.iter().map(|(change, _)| *change).collect();
    changes.retain(|change| in_fixed_text.contains(change.slip.id.as_str()));
    let is_swapped = |change: &LineChange| changes.iter().any(|other| are_swapped(change, other));
    let (large, small): (Vec<&LineChange>, Vec<&LineChange>) = changes
        .iter()
        .filter(|change| !is_swapped(change))
        .partition(|it| matches!(it.kind, ChangeKind::Reworded | ChangeKind::Missing));
    let accepted = large.into_iter().take(MAX_REWORDED_OR_MISSING_LINES);
    accepted
        .chain(small)
        .map(|it| it.slip.id.as_str())
        .collect()
}

/// Whether the program swapped two answers. For example, it prints `It is not prime` for `prime`,
/// and `It is prime` for `not prime`. We detect a swap when each printed line is more similar to
/// the other change's expected line than to its own expected line.
fn are_swapped(first: &LineChange, second: &LineChange) -> bool {
    let is_closer_to = |one: &LineChange, other: &LineChange| {
        let found = letters(&one.slip.found);
        let like = |change: &LineChange| sorensen_dice(&found, &letters(&change.slip.expected));
        like(other) > like(one)
    };
    let is_printed = |it: &LineChange| !matches!(it.kind, ChangeKind::Missing | ChangeKind::Added);
    is_printed(first)
        && is_printed(second)
        && is_closer_to(first, second)
        && is_closer_to(second, first)
}

/// Records what a program prints for each expected line, in all the cases. The lines are stored as
/// patterns: a pattern is a line with `#` in place of each number or name.
#[derive(Default)]
struct PrintedWordingCounts<'a> {
    /// `case_counts[expected][printed]` is the number of cases in which the program printed the
    /// line `printed` for the line `expected`.
    case_counts: BTreeMap<&'a str, BTreeMap<&'a str, usize>>,
    /// For each line that the program prints, the expected lines for which it usually prints that
    /// line. For example, `Bye.` may be printed for `Goodbye.` and also for `Logged out.`.
    expected_by_printed: BTreeMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> PrintedWordingCounts<'a> {
    fn from_cases(cases: &'a [Vec<WordingPair>]) -> PrintedWordingCounts<'a> {
        let mut usage = PrintedWordingCounts::default();
        for case in cases {
            let patterns = case.iter().map(|it| (&it.expected[..], &it.found[..]));
            for (expected, found) in BTreeSet::from_iter(patterns) {
                let counts = usage.case_counts.entry(expected).or_default();
                *counts.entry(found).or_default() += 1;
            }
        }
        for wording in cases.iter().flatten() {
            if !wording.is_different() || usage.is_usual_replacement(wording) {
                let meanings = usage.expected_by_printed.entry(&wording.found).or_default();
                meanings.insert(&wording.expected);
            }
        }
        usage
    }

    fn case_count(&self, wording: &WordingPair) -> usize {
        self.case_counts[wording.expected.as_str()][wording.found.as_str()]
    }

    /// Whether the program prints `wording.found` for `wording.expected` in more than half of the
    /// cases that have that line. We do not require all the cases, because another bug may change a
    /// few of them.
    ///
    /// The result is false if the program prints the expected line correctly in any case. The
    /// student then knows the right words, so the other words must come from wrong logic.
    fn is_usual_replacement(&self, wording: &WordingPair) -> bool {
        let counts = &self.case_counts[wording.expected.as_str()];
        let is_ever_right = counts.contains_key(wording.expected.as_str());
        !is_ever_right && 2 * self.case_count(wording) > counts.values().sum()
    }

    /// Whether the program prints `wording.found` for two different expected lines, such as `Done`
    /// for both `You win` and `You lose`.
    fn is_ambiguous(&self, wording: &WordingPair) -> bool {
        self.expected_by_printed[wording.found.as_str()].len() > 1
    }
}
