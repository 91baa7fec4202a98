//! Finds the first line on which two outputs differ, and draws it.

use std::collections::VecDeque;

use console::{measure_text_width, style, Term};

use crate::output::visible;

const LINES_BEFORE: usize = 2;
/// The most bytes shown of a line in an excerpt.
const LONGEST_SHOWN: usize = 400;

/// The most bytes shown of a line that differs. If it wrapped, the arrow would point at nothing.
fn width() -> usize {
    let margins = "  expected 1234 | ......".len();
    let columns = Term::stdout()
        .size_checked()
        .map(|(_rows, columns)| usize::from(columns));
    columns.map_or(120, |columns| columns.saturating_sub(margins).max(20))
}

pub struct Difference {
    pub line: usize,
    pub picture: String,
}

impl Difference {
    pub fn first(expected: &[u8], found: &[u8], exact: bool) -> Option<Difference> {
        let (mut expected, mut found) = (lines(expected, exact), lines(found, exact));
        let mut before = VecDeque::new();
        for line in 1.. {
            match (expected.next(), found.next()) {
                (None, None) => break,
                (Some(same), Some(other)) if same == other => before.push_back((line, same)),
                (expected, found) => {
                    let context: String = before
                        .iter()
                        .map(|(line, text)| numbered(*line, text))
                        .collect();
                    return Some(Difference {
                        line,
                        picture: context + &side_by_side(line, expected, found),
                    });
                }
            }
            if before.len() > LINES_BEFORE {
                before.pop_front();
            }
        }
        None
    }
}

/// Exact lines keep their ends. Otherwise all the space at the end of a line, or of the text, goes.
fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| {
        if exact {
            text
        } else {
            <[u8]>::trim_ascii_end(text)
        }
    };
    trim(text).split_inclusive(|byte| *byte == b'\n').map(trim)
}

/// The two versions of a line, with an arrow under the first character that differs.
fn side_by_side(line: usize, expected: Option<&[u8]>, found: Option<&[u8]>) -> String {
    let (left, right) = (expected.unwrap_or_default(), found.unwrap_or_default());
    let mut same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let is_inside_a_character = |at: usize| left.get(at).is_some_and(|byte| byte >> 6 == 0b10);
    while same > 0 && is_inside_a_character(same) {
        same -= 1;
    }
    // A long line is shown from a little before the difference.
    let start = if same + 10 < width() {
        0
    } else {
        (same - width() / 3..same)
            .find(|at| !is_inside_a_character(*at))
            .unwrap_or(same)
    };
    let dots = if start > 0 { "..." } else { "" };
    let show = |text: Option<&[u8]>| match text {
        None => "(the end: no such line)".to_string(),
        Some([]) => "(a blank line)".to_string(),
        Some(text) => format!("{dots}{}", spaces_shown(cut(&text[start..], width()))),
    };
    let indent = " ".repeat(dots.len() + measure_text_width(&visible(&left[start..same])));
    format!(
        "  expected {line:>4} | {}\n  yours    {line:>4} | {}\n                | {indent}^\n",
        style(show(expected)).green(),
        style(show(found)).red(),
    )
}

/// Some numbered lines of a text, after the first `skip`.
pub fn excerpt(text: &[u8], skip: usize, most: usize) -> String {
    let mut lines = (1..).zip(lines(text, false)).skip(skip);
    let shown: String = lines
        .by_ref()
        .take(most)
        .map(|(line, text)| numbered(line, text))
        .collect();
    match lines.count() {
        0 => shown,
        more => format!("{shown}                | ... and {more} more\n"),
    }
}

fn numbered(line: usize, text: &[u8]) -> String {
    format!(
        "  {line:>13} | {}",
        cut(text.trim_ascii_end(), LONGEST_SHOWN)
    )
    .trim_end()
    .to_string()
        + "\n"
}

fn cut(text: &[u8], width: usize) -> String {
    match text.get(..width).filter(|_| text.len() > width) {
        Some(start) => visible(start) + "...",
        None => visible(text),
    }
}

/// Draws the spaces at the end of a line, which may come before its spelt-out line end.
fn spaces_shown(line: String) -> String {
    let body = line.trim_end_matches("\\n").trim_end_matches("\\r");
    let words = body.trim_end_matches(' ');
    format!(
        "{words}{}{}",
        "·".repeat(body.len() - words.len()),
        &line[body.len()..]
    )
}
