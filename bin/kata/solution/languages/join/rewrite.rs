//! Changes a few places in a source file. The rest stays as it is, with its comments and spaces.

use std::ops::Range;

/// Returns the position of `part` in `text`. `part` must be a slice of `text`, and not a copy.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// Returns the position of `tokens` in `text`, from the start of the first token to the end of the
/// last token.
pub fn range_of_tokens(text: &str, tokens: &[&str]) -> Range<usize> {
    let mut ranges = tokens.iter().map(|token| range_in(text, token));
    let first = ranges.next().unwrap_or_default();
    first.start..ranges.next_back().unwrap_or(first).end
}

/// Replaces each range with its new text. A change inside an earlier change is ignored.
pub fn rewrite(text: &str, mut changes: Vec<(Range<usize>, String)>) -> String {
    changes.sort_by_key(|(range, _)| range.start);
    let (mut result, mut copied_to) = (String::new(), 0);
    for (range, new) in changes {
        if range.start >= copied_to {
            result += &text[copied_to..range.start];
            result += &new;
            copied_to = range.end;
        }
    }
    result + &text[copied_to..]
}
