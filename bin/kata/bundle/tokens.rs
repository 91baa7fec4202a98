//! Finds the exact position of each token in Rust code.

use std::ops::Range;

use anyhow::{anyhow, Result};
use proc_macro2::{TokenStream, TokenTree};

/// Returns the range of bytes of each token in `code`, from the first token to the last.
pub fn byte_ranges(code: &str) -> Result<Vec<Range<usize>>> {
    let stream = code
        .parse()
        .map_err(|error| anyhow!("cannot read the bundle: {error}"))?;
    let mut ranges = Vec::new();
    collect_ranges(stream, code, &mut ranges);
    Ok(ranges)
}

fn collect_ranges(stream: TokenStream, code: &str, ranges: &mut Vec<Range<usize>>) {
    for token in stream {
        let range = token.span().byte_range();
        // The parser turns a doc comment into the tokens of `#[doc = "..."]`. We do not want
        // comments, so we skip those tokens. At the position of such a token, the code starts with
        // `//` or `/*`.
        let is_a_comment = ["//", "/*"]
            .iter()
            .any(|start| code[range.start..].starts_with(start));
        match token {
            _ if is_a_comment => {}
            TokenTree::Group(group) => {
                ranges.push(range.start..range.start + 1);
                collect_ranges(group.stream(), code, ranges);
                ranges.push(range.end - 1..range.end);
            }
            _ => ranges.push(range),
        }
    }
}
