//! Compares what a solution printed, or wrote, with what it should have.

use std::collections::VecDeque;

const LINES_BEFORE: usize = 2;
/// A line may be megabytes long, so only this many bytes are kept on each side of a difference.
const BYTES_KEPT: usize = 300;

/// The first line on which two texts differ.
#[derive(Clone, Debug)]
pub struct Difference {
    pub line: usize,
    pub is_in_a_file: bool,
    /// The lines just before it.
    pub before: Vec<Vec<u8>>,
    /// `None` if the text ends before this line.
    pub expected: Option<Vec<u8>>,
    pub found: Option<Vec<u8>>,
}

impl Difference {
    pub fn first(expected: &[u8], found: &[u8], exact: bool) -> Option<Difference> {
        let (mut expected, mut found) = (lines(expected, exact), lines(found, exact));
        let mut before = VecDeque::new();
        let mut line = 0;
        loop {
            line += 1;
            match (expected.next(), found.next()) {
                (None, None) => return None,
                (Some(same), Some(other)) if same == other => before.push_back(same),
                (expected, found) => {
                    return Some(Difference::new(
                        line,
                        before.make_contiguous(),
                        expected,
                        found,
                    ))
                }
            }
            if before.len() > LINES_BEFORE {
                before.pop_front();
            }
        }
    }

    pub fn new(
        line: usize,
        before: &[&[u8]],
        expected: Option<&[u8]>,
        found: Option<&[u8]>,
    ) -> Difference {
        let same = bytes_in_common(expected.unwrap_or_default(), found.unwrap_or_default());
        let part = |text: &[u8], middle: usize| {
            text[middle.saturating_sub(BYTES_KEPT)..text.len().min(middle + BYTES_KEPT)].to_vec()
        };
        Difference {
            line,
            is_in_a_file: false,
            before: before[before.len().saturating_sub(LINES_BEFORE)..]
                .iter()
                .map(|text| part(text, 0))
                .collect(),
            expected: expected.map(|text| part(text, same)),
            found: found.map(|text| part(text, same)),
        }
    }

    /// Whether all that was printed is right, and there is only too little of it.
    pub fn is_cut_short(&self) -> bool {
        self.found.is_none()
    }
}

pub fn bytes_in_common(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Exact lines keep their ends. Otherwise all the space at the end of a line, or of the text, goes.
pub fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| {
        if exact {
            text
        } else {
            <[u8]>::trim_ascii_end(text)
        }
    };
    trim(text).split_inclusive(|byte| *byte == b'\n').map(trim)
}

/// What was overlooked in two texts that do not differ, and are yet not the same.
pub fn forgiven(expected: &[u8], found: &[u8]) -> Option<&'static str> {
    let difference = Difference::first(expected, found, true)?;
    Some(match (difference.expected, difference.found) {
        (Some(_), Some(found)) if found.ends_with(b"\r\n") => "CRLF line ends",
        (Some(expected), Some(found)) if expected.strip_suffix(b"\n") == Some(&found) => {
            "no newline at the end"
        }
        (Some(_), Some(_)) => "spaces at the end of a line",
        _ => "blank lines at the end",
    })
}
