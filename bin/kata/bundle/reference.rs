//! Bundles the reference, which is this project's own solution of a kata.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use include_dir::{include_dir, Dir};

use super::fit::{fit_to_size, fit_tokens_to_size, Bundle};
use super::{names, tokens};
use crate::files;
use crate::katas::Kata;
use crate::process::{Launch, Runner};
use crate::solution::find_compiler_or_interpreter;
use crate::solution::languages::join::rust::assemble::{assemble, Assembly, Library};
use crate::solution::languages::join::rust::check;
use crate::solution::languages::join::seed::SEED_CONSTANT;
use crate::solution::languages::RUST;
use crate::solution::signature::sign;

static BIN_FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bin");
static SRC_FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Returns the whole reference solution as one file, with its comments.
pub fn bundle_reference(kata: &Kata, seed: Option<i64>) -> Result<Bundle> {
    let assembly = assemble_reference(kata, seed)?;
    let mut notes = Vec::new();
    if seed.is_some() && !assembly.has_new_seed() {
        notes.push(format!(
            "the program has no {SEED_CONSTANT}, so --seed changes nothing"
        ));
    }
    let text = sign(&assembly.text(), RUST.line_comment);
    Ok(Bundle { text, notes })
}

/// Makes the reference solution fit in `max_bytes`, as [`fit_to_size`] does. If the code is still
/// too large, long names are shortened too. We never shorten names in a student's program, because
/// that program may print them with `{:?}`.
pub fn fit_reference_to_size(code: String, max_bytes: usize) -> Result<Bundle> {
    if code.len() <= max_bytes {
        return fit_to_size(code, max_bytes);
    }
    let tokens = tokens::byte_ranges(&code)?;
    if let Ok(fitted) = fit_tokens_to_size(&code, &tokens, max_bytes) {
        return Ok(fitted);
    }
    let (code, tokens) = names::shorten(&code, &tokens);
    let mut fitted = fit_tokens_to_size(&code, &tokens, max_bytes)?;
    let note = "its long names were shortened too; a larger --max-size keeps them";
    fitted.notes.push(note.into());
    Ok(fitted)
}

/// Fails unless the bundle compiles in Rust's 2015 edition, which is the oldest edition that a
/// grader may use.
pub fn check_reference(kata: &Kata, bundle: &mut Bundle, runner: &Runner) -> Result<()> {
    let rustc = match find_compiler_or_interpreter(&RUST, runner) {
        Ok(rustc) => Launch::new(rustc),
        Err(error) => {
            let note = format!("the bundle was not tested: {error}");
            bundle.notes.push(note);
            return Ok(());
        }
    };
    let Some(errors) = check::errors(&bundle.text, "2015", &rustc, runner)? else {
        return Ok(());
    };
    // To name the source file of the error, we compile the bundle again at its full size. A bundle
    // that was made smaller no longer has the original line numbers.
    let whole = assemble_reference(kata, None)?;
    if let Some(error) = check::first_error(&whole, "2015", &rustc, runner)? {
        bail!("{error} (a grader has only std, and may use the 2015 edition)");
    }
    let error = errors.lines().next().unwrap_or_default();
    bail!("the bundle does not compile when it is made smaller; give a larger --max-size: {error}")
}

/// Returns the text of each file in `src/` that belongs only to this kata.
pub fn reference_sources(kata: &Kata) -> Result<Vec<String>> {
    let files = files::embedded_files(&SRC_FOLDER).into_iter();
    let own = files.filter(|(path, _)| path.with_extension("").starts_with(&kata.name));
    own.map(|(_, content)| content.text()).collect()
}

fn assemble_reference(kata: &Kata, seed: Option<i64>) -> Result<Assembly> {
    let library = Library {
        name: env!("CARGO_PKG_NAME").replace('-', "_"),
        root: "src/lib.rs".into(),
        is_shared: true,
    };
    let main = PathBuf::from(format!("bin/{}.rs", kata.name));
    assemble(&embedded_source, &main, Some(&library), seed)
}

/// The text of one of this project's files, which are embedded in the tool.
fn embedded_source(path: &Path) -> Option<String> {
    let inside =
        |name, folder: &'static Dir<'static>| folder.get_file(path.strip_prefix(name).ok()?);
    let file = inside("src", &SRC_FOLDER).or(inside("bin", &BIN_FOLDER))?;
    file.contents_utf8().map(String::from)
}
