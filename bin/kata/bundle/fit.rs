//! Makes a bundle fit a grader's size limit, giving up no more than it must. Only what lies between
//! tokens changes, so strings stay whole.

use anyhow::{bail, Result};

use super::{tokens, Bundled};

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
    let tokens = tokens::ranges(&code)?;
    let mut smallest = 0;
    for (loss, what) in LOSSES {
        let (mut text, mut end) = (String::new(), 0);
        for token in &tokens {
            if end > 0 {
                let (before, after) = (&code[..end], &code[token.start..]);
                text += &gap(before, &code[end..token.start], after, loss);
            }
            text += &code[token.clone()];
            end = token.end;
        }
        text += "\n";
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

/// What is left of the space and comments between two tokens.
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
    let is_wordy = |c: char| c.is_alphanumeric() || "_'\"#".contains(c) || !c.is_ascii();
    let is_a_sign = |c: char| !is_wordy(c) && !"()[]{},;".contains(c);
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let kinds: [&dyn Fn(char) -> bool; 3] = [&is_wordy, &is_a_sign, &is_numeric];
    before.ends_with('.')
        || kinds
            .iter()
            .any(|kind| before.ends_with(kind) && after.starts_with(kind))
}
