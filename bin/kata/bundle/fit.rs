//! Makes a Rust bundle fit a grader's size limit, and removes no more than it must. Only the spaces
//! and comments between tokens are removed, so no string changes.

use std::ops::Range;

use anyhow::{bail, Result};

use super::tokens;
use crate::solution::signature::{is_a_bundle, sign};

/// Kattis's limit for a source file. Its package format has the same limit.
pub const DEFAULT_SIZE_LIMIT: usize = 128 * 1024;

pub struct Bundled {
    pub text: String,
    /// What the user should know.
    pub notes: Vec<String>,
}

/// How much is removed from the code. Each level also removes everything that the levels above it
/// remove.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Removal {
    Comments,
    Indentation,
    Spaces,
    LineBreaks,
}

const REMOVALS: [(Removal, &str); 4] = [
    (Removal::Comments, "comments"),
    (Removal::Indentation, "comments and indentation"),
    (Removal::Spaces, "comments, indentation and spare spaces"),
    (
        Removal::LineBreaks,
        "comments, indentation, spare spaces and line breaks",
    ),
];

/// Makes the code fit in `max_bytes`. If anything was removed, a note in the result says what.
pub fn fit(code: String, max_bytes: usize) -> Result<Bundled> {
    if code.len() <= max_bytes {
        return Ok(Bundled {
            text: code,
            notes: Vec::new(),
        });
    }
    fit_tokens(&code, &tokens::ranges(&code)?, max_bytes)
}

/// Like [`fit`], for code that is known to be too large. `tokens` says where the code's tokens are.
pub fn fit_tokens(code: &str, tokens: &[Range<usize>], max_bytes: usize) -> Result<Bundled> {
    // The signature marks a file as a bundle. It is a comment, but it must not be removed.
    let signature = is_a_bundle(code).then(|| sign("", "//"));
    let mut smallest = 0;
    for (removal, what) in REMOVALS {
        let (mut text, mut end) = (String::new(), 0);
        for token in tokens {
            if end > 0 {
                let (before, after) = (&code[..end], &code[token.start..]);
                text += &gap(before, &code[end..token.start], after, removal);
            }
            text += &code[token.clone()];
            end = token.end;
        }
        text += "\n";
        text.extend(signature.as_deref());
        if text.len() <= max_bytes {
            let note = format!("to fit in {max_bytes} bytes, kata removed the bundle's {what}");
            return Ok(Bundled {
                text,
                notes: vec![note],
            });
        }
        smallest = text.len();
    }
    bail!(
        "even without comments and spaces the bundle has {smallest} bytes, over the limit of \
        {max_bytes}; see --max-size"
    )
}

/// Returns what stays of the spaces and comments between two tokens.
fn gap(before: &str, gap: &str, after: &str, removal: Removal) -> String {
    match gap.rsplit_once('\n') {
        Some((_, last_line)) if removal == Removal::Comments => {
            let indent = last_line.len() - last_line.trim_start().len();
            format!("\n{}", &last_line[..indent])
        }
        Some(_) if removal < Removal::LineBreaks => "\n".to_string(),
        _ if gap.is_empty() || removal >= Removal::Spaces && !would_merge(before, after) => {
            String::new()
        }
        _ => " ".to_string(),
    }
}

/// Whether two tokens would change their meaning without a space between them, as in `let x`,
/// `- -1` and `1. .max`.
fn would_merge(before: &str, after: &str) -> bool {
    let is_in_a_word = |c: char| c.is_alphanumeric() || "_'\"#".contains(c) || !c.is_ascii();
    let is_in_an_operator = |c: char| !is_in_a_word(c) && !"()[]{},;".contains(c);
    let is_in_a_number = |c: char| c.is_ascii_digit() || c == '.';
    let kinds: [&dyn Fn(char) -> bool; 3] = [&is_in_a_word, &is_in_an_operator, &is_in_a_number];
    before.ends_with('.')
        || kinds
            .iter()
            .any(|kind| before.ends_with(kind) && after.starts_with(kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squeezing_changes_no_token_and_no_string() {
        let code = "/// Doc.\nfn f<'a>(x: &'a u8) -> f32 { /* a /* b */ */ let _ = (r#\"a  // b\n  c\"#, b' ', 1 - -1);
        let _ = (& &x, 1 < <u8>::MAX, 1. ..2., (0, 1) .0); return 1. ; } // end";
        let tokens = |code: &str| {
            code.parse::<proc_macro2::TokenStream>()
                .unwrap()
                .to_string()
                .replace(' ', "")
        };
        let mut smallest = code.to_string();
        while let Ok(Bundled { text, .. }) = fit(code.to_string(), smallest.len() - 1) {
            assert_eq!(
                tokens(&text),
                tokens(code.strip_prefix("/// Doc.").unwrap())
            );
            smallest = text;
        }
        let expected = "fn f<'a>(x: &'a u8)->f32{let _=(r#\"a  // b\n  c\"#,b' ',1- -1);let _=(& &x,1< <u8>::MAX,1. ..2.,(0,1).0);return 1. ;}\n";
        assert_eq!(smallest, expected);
    }
}
