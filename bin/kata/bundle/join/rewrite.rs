//! Replaces a few pieces of a source file, and keeps all the other text.

use std::ops::Range;

use crate::solution::code::range_of_slice;

/// Returns the range of bytes in `text` from the start of the first token to the end of the last
/// token. Each token must be a slice of `text`.
pub fn range_of_tokens(text: &str, tokens: &[&str]) -> Range<usize> {
    let mut ranges = tokens.iter().map(|token| range_of_slice(text, token));
    let first = ranges.next().unwrap_or_default();
    first.start..ranges.next_back().unwrap_or(first).end
}

/// Returns a changed copy of `text`. Each change is a range of bytes, and the new text for that
/// range. If a range starts inside a range that is already replaced, we skip that change.
/// The line breaks in a range are kept, so that the lines after it keep their numbers.
pub fn replace_ranges(text: &str, mut changes: Vec<(Range<usize>, String)>) -> String {
    changes.sort_by_key(|(range, _)| range.start);
    let (mut result, mut copied_to) = (String::new(), 0);
    for (range, new) in changes {
        if range.start >= copied_to {
            result += &text[copied_to..range.start];
            result += &new;
            result.extend(text[range.clone()].matches('\n'));
            copied_to = range.end;
        }
    }
    result + &text[copied_to..]
}
