//! Puts a typical mistake into the reference's code, as a TOML file in `cases/KATA/wrong/` says.
//! Each `[[edit]]` in that file has an `old` piece of code, and the `new` piece that replaces it.
//!
//! The search for `old` ignores comments and white space. So an edit still works after someone
//! rewrites a comment or reformats the code.

use anyhow::{bail, Result};
use serde::Deserialize;

use super::tokens;

#[derive(Deserialize)]
struct EditFile {
    edit: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    old: String,
    new: String,
}

/// Returns `code` with all the edits made. `edits` is the text of a TOML file. Fails unless each
/// `old` piece appears in the code exactly once.
pub fn apply(edits: &str, code: &str) -> Result<String> {
    let mut code = code.to_string();
    for Edit { old, new } in toml::from_str::<EditFile>(edits)?.edit {
        let (text, positions) =
            without_white_space(tokens::byte_ranges(&code)?.into_iter().flat_map(|token| {
                code[token.clone()]
                    .char_indices()
                    .map(move |(at, c)| (token.start + at, c))
            }));
        let (piece, _) = without_white_space(old.char_indices());
        let [start] = text
            .match_indices(&piece)
            .map(|(at, _)| at)
            .collect::<Vec<_>>()[..]
        else {
            bail!("the source must have `{old}` exactly once");
        };
        code.replace_range(positions[start]..=positions[start + piece.len() - 1], &new);
    }
    Ok(code)
}

/// Removes white space, and each comma just before a closing bracket (rustfmt adds such commas to
/// long lists). Each item of `letters` is a position and a character. Returns the remaining text,
/// and the original position of each byte of that text.
fn without_white_space(letters: impl Iterator<Item = (usize, char)>) -> (String, Vec<usize>) {
    let (mut text, mut positions) = (String::new(), Vec::new());
    for (at, letter) in letters.filter(|(_, letter)| !letter.is_whitespace()) {
        if ")]}".contains(letter) && text.ends_with(',') {
            text.pop();
            positions.pop();
        }
        text.push(letter);
        positions.extend(at..at + letter.len_utf8());
    }
    (text, positions)
}
