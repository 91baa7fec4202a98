//! Compares each line of an answer with the line that the program printed. Only the **wording** is
//! compared here, which is the text around the numbers and names.

use std::collections::BTreeSet;

use super::fixed_text::FixedText;
use super::line::Line;
use super::pairing::{self, LinePair};
use crate::judge::results::Slip;
use crate::katas::questions::is_a_question;

/// One line of the answer, and what the program printed for that line. Both are stored as patterns.
/// A **pattern** is a line with `#` in place of each number or name. So `You have 30 OC` and
/// `You have 5 OC` have the same pattern, and lines from different cases can be compared.
///
/// A value of this type can also describe the place between two lines, where the program may have
/// added a line or left out a line.
#[derive(Clone, Debug)]
pub struct WordingPair {
    pub expected: String,
    pub found: String,
    /// How the printed text differs from the expected text. The list is empty if they are equal.
    pub changes: Vec<LineChange>,
}

impl WordingPair {
    /// Whether the program printed other text than the answer has. In a line with real words, the
    /// patterns have no spaces, capital letters or punctuation, so those differences are ignored.
    pub fn is_different(&self) -> bool {
        self.expected != self.found
    }
}

/// One difference between a line of the answer and what the program printed.
#[derive(Clone, Debug)]
pub struct LineChange {
    pub kind: ChangeKind,
    /// The expected line, the printed line, and an id for this difference.
    pub slip: Slip,
    /// Whether the expected line appears in the statement (the text of the task).
    pub is_in_the_task_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    /// Different spacing, letter case or punctuation, or a typo.
    Spelling,
    /// The program used other words, such as `Bye.` in place of `Goodbye.`.
    Reworded,
    Missing,
    Added,
}

/// Returns the expected text and the printed text for each line of an answer. The list also has an
/// item for each *gap*, which is the place between two lines. A gap's item records the lines that
/// the program left out or added in that place.
pub fn compare_line_pairs(pairs: &[LinePair<'_>], fixed: &FixedText) -> Vec<WordingPair> {
    let mut wordings = Vec::new();
    let mut gap = identical_wording_pair("the start");
    for pair in pairs {
        let line = match pair {
            LinePair::Identical(line) => {
                identical_wording_pair(&line.pattern(line.is_a_sentence()))
            }
            LinePair::Changed { expected, found } => compare_changed_line(expected, found, fixed),
            LinePair::Missing(expected) => {
                let line = describe_missing_line(expected, fixed);
                // A missing line, such as `prime`, may be a result that the program failed to
                // compute. So we record it in the gap (the place between the lines around it), to
                // compare that place in all cases. A question is never a result, so we do not
                // record it there.
                if !is_a_question(&expected.text) {
                    gap.expected += &format!("\0{}", line.expected);
                    gap.changes.extend(line.changes.clone());
                }
                wordings.push(line);
                continue;
            }
            LinePair::Added(found) => {
                gap.found += &format!("\0added {}", found.text.trim());
                gap.changes.push(change_for_added_line(found));
                continue;
            }
        };
        let neighbour = line.expected.trim_end();
        wordings.push(add_next_line_to_gap(gap, neighbour));
        gap = identical_wording_pair(neighbour);
        wordings.push(line);
    }
    wordings.push(add_next_line_to_gap(gap, "the end"));
    wordings
}

fn identical_wording_pair(pattern: &str) -> WordingPair {
    WordingPair {
        expected: pattern.to_string(),
        found: pattern.to_string(),
        changes: Vec::new(),
    }
}

/// Completes the description of a gap (the place between two lines). `gap` already has the text of
/// the line before the gap, and this function adds the text of the line after it. The separator
/// `\0` makes sure that a gap's text never equals a line's text.
fn add_next_line_to_gap(gap: WordingPair, next_pattern: &str) -> WordingPair {
    WordingPair {
        expected: format!("{}\0{next_pattern}", gap.expected),
        found: format!("{}\0{next_pattern}", gap.found),
        ..gap
    }
}

fn compare_changed_line(expected: &Line, found: &Line, fixed: &FixedText) -> WordingPair {
    let is_a_sentence = expected.is_a_sentence();
    let mut wording = WordingPair {
        expected: expected.pattern(is_a_sentence),
        found: found.pattern(is_a_sentence),
        changes: Vec::new(),
    };
    if expected.text == found.text {
        return wording;
    }
    // Two different lines can have the same pattern, because a pattern keeps a repeated symbol only
    // once. For example, `1+2-3+4` and `1+2-3-4` both become `#+#-#`. We then store the printed
    // text instead of its pattern, so that the difference is not lost.
    let says_the_same = is_a_sentence && expected.simplified_parts() == found.simplified_parts();
    if !says_the_same && !wording.is_different() {
        wording.found.clone_from(&found.text);
    }
    let (kind, id) = match pairing::count_typos(expected, found) {
        Some(_) => (
            ChangeKind::Spelling,
            describe_changed_letters(expected, found),
        ),
        None => (
            ChangeKind::Reworded,
            describe_changed_words(expected, found),
        ),
    };
    wording.changes.push(LineChange {
        kind,
        slip: Slip {
            id,
            expected: expected.text.clone(),
            found: found.text.clone(),
        },
        is_in_the_task_text: fixed.is_in_the_task_text(expected),
    });
    wording
}

/// Lists the words that the program removed and added, such as `{"computer"} -> {"cpu"}`. This text
/// is the id of the change. So a word that is replaced in many lines counts as only one mistake.
fn describe_changed_words(expected: &Line, found: &Line) -> String {
    let (mut removed, mut added) = (BTreeSet::new(), found.words());
    for word in expected.words() {
        match added.iter().position(|it| *it == word) {
            Some(at) => _ = added.remove(at),
            None => _ = removed.insert(word),
        }
    }
    format!("{removed:?} -> {:?}", BTreeSet::from_iter(added))
}

/// Lists the characters that the program removed and added. For example, `apears` in place of
/// `appears` gives `"p" -> ""`. Numbers and names divide a line into parts, and only the first part
/// that differs is used.
fn describe_changed_letters(expected: &Line, found: &Line) -> String {
    let mut parts = expected.text_parts.iter().zip(&found.text_parts);
    let Some((old, new)) = parts.find(|(old, new)| old != new) else {
        return String::new();
    };
    let (mut old, mut new) = (old.chars(), new.chars());
    while old.clone().next() == new.clone().next() {
        old.next();
        new.next();
    }
    while old.clone().next_back() == new.clone().next_back() {
        old.next_back();
        new.next_back();
    }
    format!("{:?} -> {:?}", old.as_str(), new.as_str())
}

fn describe_missing_line(expected: &Line, fixed: &FixedText) -> WordingPair {
    let pattern = expected.pattern(expected.is_a_sentence());
    let change = LineChange {
        kind: ChangeKind::Missing,
        slip: Slip {
            id: format!("missing {}", expected.letters()),
            expected: expected.text.clone(),
            found: String::new(),
        },
        is_in_the_task_text: fixed.is_in_the_task_text(expected),
    };
    WordingPair {
        found: format!("missing {pattern}"),
        expected: pattern,
        changes: vec![change],
    }
}

fn change_for_added_line(found: &Line) -> LineChange {
    LineChange {
        kind: ChangeKind::Added,
        slip: Slip {
            id: format!("added {}", found.text.trim()),
            expected: String::new(),
            found: found.text.clone(),
        },
        is_in_the_task_text: false,
    }
}
