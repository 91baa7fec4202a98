//! Looks at a program's wordings in all the cases together, and decides which differences are
//! slips. A **slip** is a mistake in the wording only, and not in the logic.
//!
//! One case is not enough to show whether the wording or the logic is wrong. For example, `Bye.` is
//! a slip if the program always prints it in place of `Goodbye.`, and never in place of another
//! line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use strsim::sorensen_dice;

use super::line::letters;
use super::wording::{Change, ChangeKind, Wording};

/// If more lines than this are reworded or missing, the program may lack a whole feature.
const MAX_REWORDED_OR_MISSING_LINES: usize = 3;

/// For each case, returns whether every line is right or has only slips (mistakes in the wording).
pub fn has_only_slips_per_case(cases: &[Vec<Wording>]) -> Vec<bool> {
    let usage = WordingUsage::from_cases(cases);
    let keeps_the_meaning = |wording: &Wording| {
        !wording.is_different() || usage.is_usual(wording) && !usage.is_ambiguous(wording)
    };
    let is_consistent = |case: &Vec<Wording>| case.iter().all(keeps_the_meaning);
    let consistent: Vec<&Vec<Wording>> = cases.iter().filter(|it| is_consistent(it)).collect();
    let slips = accepted_slip_ids(&consistent, &usage);
    let is_a_slip = |change: &Change| slips.contains(change.slip.id.as_str());
    let has_only_slips = |case: &Vec<Wording>| changes_in_different_wordings(case).all(is_a_slip);
    let decide = |case| is_consistent(case) && has_only_slips(case);
    cases.iter().map(decide).collect()
}

fn changes_in_different_wordings(case: &[Wording]) -> impl Iterator<Item = &Change> {
    let different = case.iter().filter(|wording| wording.is_different());
    different.flat_map(|wording| &wording.changes)
}

/// The ids of the changes that are accepted as slips.
fn accepted_slip_ids<'a>(
    cases: &[&'a Vec<Wording>],
    usage: &WordingUsage<'_>,
) -> BTreeSet<&'a str> {
    let mut counts: BTreeMap<&str, (&Change, BTreeSet<usize>)> = BTreeMap::new();
    let mut in_fixed_text = BTreeSet::new();
    for (number, case) in cases.iter().enumerate() {
        for wording in case.iter().filter(|wording| wording.is_different()) {
            for change in &wording.changes {
                let id = change.slip.id.as_str();
                let (_, cases) = counts.entry(id).or_insert((change, BTreeSet::new()));
                cases.insert(number);
                let is_added_again = change.kind == ChangeKind::Added && cases.len() > 1;
                if change.is_in_the_statement || usage.case_count(wording) > 1 || is_added_again {
                    in_fixed_text.insert(id);
                }
            }
        }
    }

    let mut commonest_first = Vec::from_iter(counts.into_values());
    commonest_first.sort_by_key(|(_, cases)| Reverse(cases.len()));
    let mut changes: Vec<&Change> = commonest_first.iter().map(|(change, _)| *change).collect();
    changes.retain(|change| in_fixed_text.contains(change.slip.id.as_str()));
    let is_swapped = |change: &Change| changes.iter().any(|other| are_swapped(change, other));
    let (large, small): (Vec<&Change>, Vec<&Change>) = changes
        .iter()
        .filter(|change| !is_swapped(change))
        .partition(|it| matches!(it.kind, ChangeKind::Reworded | ChangeKind::Missing));
    let accepted = large.into_iter().take(MAX_REWORDED_OR_MISSING_LINES);
    accepted
        .chain(small)
        .map(|it| it.slip.id.as_str())
        .collect()
}

/// Whether the program swapped two answers: each printed line is more similar to the other expected
/// line than to its own expected line. For example, the program prints `It is not prime` for
/// `prime`, and `It is prime` for `not prime`.
fn are_swapped(first: &Change, second: &Change) -> bool {
    let is_closer_to = |one: &Change, other: &Change| {
        let found = letters(&one.slip.found);
        let like = |change: &Change| sorensen_dice(&found, &letters(&change.slip.expected));
        like(other) > like(one)
    };
    let is_printed = |it: &Change| !matches!(it.kind, ChangeKind::Missing | ChangeKind::Added);
    is_printed(first)
        && is_printed(second)
        && is_closer_to(first, second)
        && is_closer_to(second, first)
}

/// Records what a program prints for each expected line, in all the cases. A pattern is a line with
/// `#` in place of each number or name.
#[derive(Default)]
struct WordingUsage<'a> {
    /// For each expected pattern: the patterns that the program printed in its place, each with its
    /// number of cases.
    counts: BTreeMap<&'a str, BTreeMap<&'a str, usize>>,
    /// For each printed pattern: the expected patterns that the program usually replaces with this
    /// pattern.
    meanings: BTreeMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> WordingUsage<'a> {
    fn from_cases(cases: &'a [Vec<Wording>]) -> WordingUsage<'a> {
        let mut usage = WordingUsage::default();
        for case in cases {
            let patterns = case.iter().map(|it| (&it.expected[..], &it.found[..]));
            for (expected, found) in BTreeSet::from_iter(patterns) {
                let counts = usage.counts.entry(expected).or_default();
                *counts.entry(found).or_default() += 1;
            }
        }
        for wording in cases.iter().flatten() {
            if !wording.is_different() || usage.is_usual(wording) {
                let meanings = usage.meanings.entry(&wording.found).or_default();
                meanings.insert(&wording.expected);
            }
        }
        usage
    }

    fn case_count(&self, wording: &Wording) -> usize {
        self.counts[wording.expected.as_str()][wording.found.as_str()]
    }

    /// Whether the program usually prints this wording for the expected line. It is enough that
    /// most cases agree, because a wrong rule may change a few cases. But if the program prints the
    /// right wording in any case, the student knows that wording, so the difference must come from
    /// wrong logic.
    fn is_usual(&self, wording: &Wording) -> bool {
        let counts = &self.counts[wording.expected.as_str()];
        let is_ever_right = counts.contains_key(wording.expected.as_str());
        !is_ever_right && 2 * self.case_count(wording) > counts.values().sum()
    }

    /// Whether the program prints this same wording for two different expected lines.
    fn is_ambiguous(&self, wording: &Wording) -> bool {
        self.meanings[wording.found.as_str()].len() > 1
    }
}
