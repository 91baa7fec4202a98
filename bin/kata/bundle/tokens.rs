//! Finds the position of each token in Rust code. Between the tokens there are only white space and
//! comments.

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
        // The parser turns a doc comment into tokens. We recognise and skip those tokens, because
        // their position is the position of the comment.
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
