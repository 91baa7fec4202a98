//! Where the tokens of some Rust are. Between them there is only space and comments.

use std::ops::Range;

use anyhow::{anyhow, Result};
use proc_macro2::{TokenStream, TokenTree};

pub fn ranges(code: &str) -> Result<Vec<Range<usize>>> {
    let stream = code
        .parse()
        .map_err(|error| anyhow!("cannot read the bundle: {error}"))?;
    let mut ranges = Vec::new();
    collect(stream, code, &mut ranges);
    Ok(ranges)
}

fn collect(stream: TokenStream, code: &str, ranges: &mut Vec<Range<usize>>) {
    for token in stream {
        let range = token.span().byte_range();
        // To the compiler a doc comment is tokens, but their place is that of the comment.
        let is_a_comment = ["//", "/*"]
            .iter()
            .any(|start| code[range.start..].starts_with(start));
        match token {
            _ if is_a_comment => {}
            TokenTree::Group(group) => {
                ranges.push(range.start..range.start + 1);
                collect(group.stream(), code, ranges);
                ranges.push(range.end - 1..range.end);
            }
            _ => ranges.push(range),
        }
    }
}
