//! Bundles the reference, which is this project's own solution of a kata.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use include_dir::{include_dir, Dir};

use super::fit::{fit, fit_tokens, Bundled};
use super::{names, tokens};
use crate::files;
use crate::katas::Kata;
use crate::process::{Launch, Runner};
use crate::solution::languages::join::rust::assemble::{assemble, Assembly, Library};
use crate::solution::languages::join::rust::check;
use crate::solution::languages::join::seed::SEED_CONSTANT;
use crate::solution::languages::RUST;
use crate::solution::signature::sign;
use crate::solution::tool_for;

static BIN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bin");
static SRC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Returns the whole reference solution as one file, with its comments.
pub fn reference(kata: &Kata, seed: Option<i64>) -> Result<Bundled> {
    let assembly = assemble_reference(kata, seed)?;
    let mut notes = Vec::new();
    if seed.is_some() && !assembly.has_new_seed() {
        notes.push(format!(
            "the program has no {SEED_CONSTANT}, so --seed changes nothing"
        ));
    }
    let text = sign(&assembly.text(), RUST.line_comment);
    Ok(Bundled { text, notes })
}

/// Like `fit`, but if nothing else helps, long names are shortened too. A student's program keeps
/// its names, because it may print them with `{:?}`.
pub fn fit_reference(code: String, max_bytes: usize) -> Result<Bundled> {
    if code.len() <= max_bytes {
        return fit(code, max_bytes);
    }
    let tokens = tokens::ranges(&code)?;
    if let Ok(fitted) = fit_tokens(&code, &tokens, max_bytes) {
        return Ok(fitted);
    }
    let (code, tokens) = names::shorten(&code, &tokens);
    let mut fitted = fit_tokens(&code, &tokens, max_bytes)?;
    let note = "its long names were shortened too; a larger --max-size keeps them";
    fitted.notes.push(note.into());
    Ok(fitted)
}

/// Fails unless the bundle compiles in the 2015 edition, which is the oldest that a grader may use.
pub fn check_reference(kata: &Kata, bundle: &mut Bundled, runner: &Runner) -> Result<()> {
    let rustc = match tool_for(&RUST, runner) {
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

/// The files of `src/` that belong to this kata alone.
pub fn reference_sources(kata: &Kata) -> Result<Vec<String>> {
    let files = files::embedded(&SRC).into_iter();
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
    let file = inside("src", &SRC).or(inside("bin", &BIN))?;
    file.contents_utf8().map(String::from)
}
