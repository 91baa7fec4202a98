//! Changes to the reference's code, such as the plausible mistakes in `cases/KATA/wrong/`. Each
//! `[[edit]]` of a TOML file has an `old` piece of code, and the `new` one to put in its place.
//!
//! A piece is found by its tokens alone, so it survives a reworded comment or a reformat.

use anyhow::{bail, Result};
use serde::Deserialize;

use super::tokens;

#[derive(Deserialize)]
struct Edits {
    edit: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    old: String,
    new: String,
}

pub fn apply(edits: &str, code: &str) -> Result<String> {
    let mut code = code.to_string();
    for Edit { old, new } in toml::from_str::<Edits>(edits)?.edit {
        let (text, places) = squeezed(tokens::ranges(&code)?.into_iter().flat_map(|token| {
            code[token.clone()]
                .char_indices()
                .map(move |(at, c)| (token.start + at, c))
        }));
        let (piece, _) = squeezed(old.char_indices());
        let [start] = text
            .match_indices(&piece)
            .map(|(at, _)| at)
            .collect::<Vec<_>>()[..]
        else {
            bail!("the source must have `{old}` exactly once");
        };
        code.replace_range(places[start]..=places[start + piece.len() - 1], &new);
    }
    Ok(code)
}

/// Text without spaces, or the comma that rustfmt adds to a list of several lines, and where each
/// of its bytes came from.
fn squeezed(letters: impl Iterator<Item = (usize, char)>) -> (String, Vec<usize>) {
    let (mut text, mut places) = (String::new(), Vec::new());
    for (at, letter) in letters.filter(|(_, letter)| !letter.is_whitespace()) {
        if ")]}".contains(letter) && text.ends_with(',') {
            text.pop();
            places.pop();
        }
        text.push(letter);
        places.extend(at..at + letter.len_utf8());
    }
    (text, places)
}
