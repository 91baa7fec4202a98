//! Makes a Rust bundle fit a grader's size limit, and removes no more than it must. Only the spaces
//! and comments between tokens are removed, so no string changes.

use std::ops::Range;

use anyhow::{bail, Result};

use super::tokens;
use crate::solution::signature::{is_a_bundle, sign};

/// Kattis's limit for a source file. Its package format has the same limit.
pub const USUAL_LIMIT: usize = 128 * 1024;

pub struct Bundled {
    pub text: String,
    /// What the user should know.
    pub notes: Vec<String>,
}

/// What is removed. Each of these includes the ones above it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Loss {
    Comments,
    Indentation,
    Spaces,
    LineBreaks,
}

const LOSSES: [(Loss, &str); 4] = [
    (Loss::Comments, "comments"),
    (Loss::Indentation, "comments and indentation"),
    (Loss::Spaces, "comments, indentation and spare spaces"),
    (
        Loss::LineBreaks,
        "comments, indentation, spare spaces and line breaks",
    ),
];

/// A note says what the code lost, if anything.
pub fn fit(code: String, most_bytes: usize) -> Result<Bundled> {
    if code.len() <= most_bytes {
        return Ok(Bundled {
            text: code,
            notes: Vec::new(),
        });
    }
    fit_tokens(&code, &tokens::ranges(&code)?, most_bytes)
}

/// The same for code that is too large, and whose tokens have been found already.
pub fn fit_tokens(code: &str, tokens: &[Range<usize>], most_bytes: usize) -> Result<Bundled> {
    // The signature is a comment, but it must stay.
    let signature = is_a_bundle(code).then(|| sign("", "//"));
    let mut smallest = 0;
    for (loss, what) in LOSSES {
        let (mut text, mut end) = (String::new(), 0);
        for token in tokens {
            if end > 0 {
                let (before, after) = (&code[..end], &code[token.start..]);
                text += &gap(before, &code[end..token.start], after, loss);
            }
            text += &code[token.clone()];
            end = token.end;
        }
        text += "\n";
        text.extend(signature.as_deref());
        if text.len() <= most_bytes {
            let note = format!("to fit in {most_bytes} bytes, the bundle lost its {what}");
            return Ok(Bundled {
                text,
                notes: vec![note],
            });
        }
        smallest = text.len();
    }
    bail!(
        "even without comments and spaces the bundle has {smallest} bytes, over the limit of \
        {most_bytes}; see --max-size"
    )
}

/// Returns what stays of the spaces and comments between two tokens.
fn gap(before: &str, gap: &str, after: &str, loss: Loss) -> String {
    match gap.rsplit_once('\n') {
        Some((_, last_line)) if loss == Loss::Comments => {
            let indent = last_line.len() - last_line.trim_start().len();
            format!("\n{}", &last_line[..indent])
        }
        Some(_) if loss < Loss::LineBreaks => "\n".to_string(),
        _ if gap.is_empty() || loss >= Loss::Spaces && !would_merge(before, after) => String::new(),
        _ => " ".to_string(),
    }
}

/// Whether two tokens would read as something else if they touched: `let x`, `- -1`, `1. .max`.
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
