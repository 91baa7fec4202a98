//! Prepares a JavaScript program for `kata bundle`. Node has no simple way to put several modules
//! into one file, so the program must already be one file.

use anyhow::{bail, Result};

use super::request::{source_text, JoinRequest, JoinedFile};
use super::seed::{self, SeedDeclaration};
use crate::files::listing::with_slashes;

/// Fails if the program has several files. If the program is one file, returns that file. The only
/// change is the new value for the constant `DEFAULT_SEED`, if the user gave a seed.
pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let text = source_text(request.project, &request.project.main);
    if let Some(other) = text.lines().find_map(own_file_loaded_by_line) {
        bail!(
            "{} loads {other}, and JavaScript in several files cannot be joined; move all of the \
            code into one file",
            with_slashes(&request.project.main)
        );
    }
    let seeded = request
        .seed
        .and_then(|seed| seed::set_seed(&text, |declaration| seed_literal(seed, declaration)));
    Ok(JoinedFile {
        has_new_seed: seeded.is_some(),
        text: seeded.unwrap_or(text),
        notes: Vec::new(),
    })
}

/// If this line loads one of the program's own files, returns the file's path. For example,
/// `require("./party")` gives `./party`.
fn own_file_loaded_by_line(line: &str) -> Option<&str> {
    let code = line.split("//").next()?;
    let parts: Vec<&str> = code.split(['"', '\'', '`']).collect();
    parts.windows(2).find_map(|pair| {
        let before = pair[0].trim_end_matches([' ', '(']);
        let loads = ["require", "import", "from"].map(|word| before.ends_with(word));
        let is_a_path = pair[1].starts_with("./") || pair[1].starts_with("../");
        (loads.contains(&true) && is_a_path).then_some(pair[1])
    })
}

/// Writes the seed as JavaScript code, with the same type as the constant's old value. The type
/// must not change, because JavaScript cannot mix a `Number` (`42`) and a `BigInt` (`42n`) in one
/// calculation.
fn seed_literal(seed: i64, SeedDeclaration { old_value, .. }: SeedDeclaration<'_>) -> String {
    if old_value.starts_with(['"', '\'']) {
        format!("\"{seed}\"")
    } else if old_value.ends_with('n') || old_value.contains("BigInt") {
        format!("{seed}n")
    } else {
        seed.to_string()
    }
}
