//! Compares the wording of each line of an answer with the wording that the program used.

use std::collections::BTreeSet;

use super::fixed_text::FixedText;
use super::line::Line;
use super::pairing::{self, Pair};
use crate::judge::results::Slip;
use crate::katas::questions::is_a_question;

/// One line of the answer (or one gap between lines), and what the program printed for it. Both are
/// stored as patterns. A **pattern** is a line with `#` in place of each number or name, so it can
/// be compared between cases.
#[derive(Clone, Debug)]
pub struct Wording {
    pub expected: String,
    pub found: String,
    /// The differences. This is empty if the program printed exactly what the answer has.
    pub changes: Vec<Change>,
}

impl Wording {
    /// Whether the two patterns differ. In a sentence, spacing, letter case and punctuation are
    /// ignored.
    pub fn is_different(&self) -> bool {
        self.expected != self.found
    }
}

#[derive(Clone, Debug)]
pub struct Change {
    pub kind: ChangeKind,
    pub slip: Slip,
    /// Whether the expected line appears in the statement (the text of the task).
    pub is_in_the_statement: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    /// Different spacing, letter case or punctuation, or a typo.
    Spelling,
    Reworded,
    Missing,
    Added,
}

/// Returns a wording for each line of an answer, and one for each gap between two lines. A gap's
/// wording records the lines that are missing there, and the lines that the program added there.
pub fn wordings_of_pairs(pairs: &[Pair<'_>], fixed: &FixedText) -> Vec<Wording> {
    let mut wordings = Vec::new();
    let mut gap = unchanged_wording("the start");
    for pair in pairs {
        let line = match pair {
            Pair::Right(line) => unchanged_wording(&line.pattern(line.is_a_sentence())),
            Pair::Changed { expected, found } => wording_of_changed_line(expected, found, fixed),
            Pair::Missing(expected) => {
                let line = wording_of_missing_line(expected, fixed);
                // A question shows nothing that the program computed. So a missing question is not
                // recorded in the gap between the lines.
                if !is_a_question(&expected.text) {
                    gap.expected += &format!("\0{}", line.expected);
                    gap.changes.extend(line.changes.clone());
                }
                wordings.push(line);
                continue;
            }
            Pair::Added(found) => {
                gap.found += &format!("\0added {}", found.text.trim());
                gap.changes.push(change_for_added_line(found));
                continue;
            }
        };
        let neighbour = line.expected.trim_end();
        wordings.push(finish_gap(gap, neighbour));
        gap = unchanged_wording(neighbour);
        wordings.push(line);
    }
    wordings.push(finish_gap(gap, "the end"));
    wordings
}

fn unchanged_wording(pattern: &str) -> Wording {
    Wording {
        expected: pattern.to_string(),
        found: pattern.to_string(),
        changes: Vec::new(),
    }
}

/// Completes the wording of a gap (the place between two lines). A gap's pattern contains the
/// patterns of the lines before and after the gap. They are joined by `\0`, so a gap's pattern
/// never equals a line's pattern.
fn finish_gap(gap: Wording, next_pattern: &str) -> Wording {
    Wording {
        expected: format!("{}\0{next_pattern}", gap.expected),
        found: format!("{}\0{next_pattern}", gap.found),
        ..gap
    }
}

fn wording_of_changed_line(expected: &Line, found: &Line, fixed: &FixedText) -> Wording {
    let is_a_sentence = expected.is_a_sentence();
    let mut wording = Wording {
        expected: expected.pattern(is_a_sentence),
        found: found.pattern(is_a_sentence),
        changes: Vec::new(),
    };
    if expected.text == found.text {
        return wording;
    }
    // A pattern does not keep repeated parts, so it can hide a wrong `+` or `-` in a long sum. We
    // then use the printed text itself, so that the difference is noticed.
    let says_the_same = is_a_sentence && expected.meaningful_parts() == found.meaningful_parts();
    if !says_the_same && !wording.is_different() {
        wording.found.clone_from(&found.text);
    }
    let (kind, id) = match pairing::count_typos(expected, found) {
        Some(_) => (ChangeKind::Spelling, changed_letters(expected, found)),
        None => (ChangeKind::Reworded, changed_words(expected, found)),
    };
    wording.changes.push(Change {
        kind,
        slip: Slip {
            id,
            expected: expected.text.clone(),
            found: found.text.clone(),
        },
        is_in_the_statement: fixed.is_in_the_statement(expected),
    });
    wording
}

/// Lists the words that were removed and the words that were added. This list identifies the slip
/// (the difference in wording). So a label that is renamed in many lines is only one slip.
fn changed_words(expected: &Line, found: &Line) -> String {
    let (mut removed, mut added) = (BTreeSet::new(), found.words());
    for word in expected.words() {
        match added.iter().position(|it| *it == word) {
            Some(at) => _ = added.remove(at),
            None => _ = removed.insert(word),
        }
    }
    format!("{removed:?} -> {:?}", BTreeSet::from_iter(added))
}

/// Lists the characters that were removed and added, in the first part of the line that differs.
fn changed_letters(expected: &Line, found: &Line) -> String {
    let mut parts = expected.parts.iter().zip(&found.parts);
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

fn wording_of_missing_line(expected: &Line, fixed: &FixedText) -> Wording {
    let pattern = expected.pattern(expected.is_a_sentence());
    let change = Change {
        kind: ChangeKind::Missing,
        slip: Slip {
            id: format!("missing {}", expected.letters()),
            expected: expected.text.clone(),
            found: String::new(),
        },
        is_in_the_statement: fixed.is_in_the_statement(expected),
    };
    Wording {
        found: format!("missing {pattern}"),
        expected: pattern,
        changes: vec![change],
    }
}

fn change_for_added_line(found: &Line) -> Change {
    Change {
        kind: ChangeKind::Added,
        slip: Slip {
            id: format!("added {}", found.text.trim()),
            expected: String::new(),
            found: found.text.clone(),
        },
        is_in_the_statement: false,
    }
}
