//! Bundles the reference.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use include_dir::{include_dir, Dir};

use super::join::joined_text::JoinedText;
use super::join::rust::check;
use super::join::rust::joined_code::{join_program_and_library, Library};
use super::join::seed::{set_seed, SEED_CONSTANT};
use super::size_limit::{shrink_to_size, shrink_tokens_to_size, Bundle};
use super::{names, tokens};
use crate::files;
use crate::katas::Kata;
use crate::process::Runner;
use crate::solution::find_compiler_or_interpreter;
use crate::solution::languages::RUST;
use crate::solution::signature::sign;

/// The path and the text of each game's `main`.
const MAIN_FILES: [(&str, &str); 3] = [
    ("bin/priest.rs", include_str!("../../priest.rs")),
    ("bin/valley.rs", include_str!("../../valley.rs")),
    ("bin/owca.rs", include_str!("../../owca.rs")),
];
static SRC_FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Returns the whole reference solution as one file, with its comments.
pub fn bundle_reference(kata: &Kata, seed: Option<i64>) -> Result<Bundle> {
    let (mut text, mut notes) = (join_reference_files(kata)?.text, Vec::new());
    match seed.map(|seed| set_seed(&text, &RUST, seed)) {
        Some(Some(seeded)) => text = seeded,
        Some(None) => notes.push(format!(
            "the program has no {SEED_CONSTANT}, so --seed changes nothing"
        )),
        None => {}
    }
    let text = sign(&text, RUST.line_comment);
    Ok(Bundle { text, notes })
}

/// Makes the reference solution's code at most `max_bytes` long. First we remove comments and white
/// space, as [`shrink_to_size`] does. If the code is still too large, we shorten long names too. We
/// never shorten the names in a student's program, because that program may print its names with
/// `{:?}`.
pub fn shrink_reference_to_size(code: String, max_bytes: usize) -> Result<Bundle> {
    if code.len() <= max_bytes {
        return shrink_to_size(code, max_bytes);
    }
    let tokens = tokens::byte_ranges(&code)?;
    if let Ok(fitted) = shrink_tokens_to_size(&code, &tokens, max_bytes) {
        return Ok(fitted);
    }
    let (code, tokens) = names::shorten_names(&code, &tokens);
    let mut fitted = shrink_tokens_to_size(&code, &tokens, max_bytes)?;
    let note = "its long names were shortened too; a larger --max-size keeps them";
    fitted.notes.push(note.into());
    Ok(fitted)
}

/// Fails unless the bundle compiles in Rust's 2015 edition, the oldest that a grader may use. If
/// `rustc` is not installed, this function only adds a note to the bundle.
pub fn check_reference_compiles(kata: &Kata, bundle: &mut Bundle, runner: &Runner) -> Result<()> {
    let rustc = match find_compiler_or_interpreter(&RUST, runner) {
        Ok(rustc) => rustc,
        Err(error) => {
            let note = format!("the bundle was not tested: {error}");
            bundle.notes.push(note);
            return Ok(());
        }
    };
    let Some(errors) = check::compile_errors(&bundle.text, "2015", &rustc, runner)? else {
        return Ok(());
    };
    // We want to tell the user which source file has the error. But a bundle that was made smaller
    // no longer has the original line numbers. So we join the files again, and compile the code at
    // its full size.
    let whole = join_reference_files(kata)?;
    if let Some(error) = check::first_compile_error(&whole, "2015", &rustc, runner)? {
        bail!("{error} (a grader has only std, and may use the 2015 edition)");
    }
    let error = errors.lines().next().unwrap_or_default();
    bail!("the bundle does not compile when it is made smaller; give a larger --max-size: {error}")
}

/// Returns the text of each file in `src/` that belongs only to this kata, such as `src/priest.rs`
/// for the kata `priest`.
pub fn reference_sources(kata: &Kata) -> Result<Vec<String>> {
    let files = files::embedded_files(&SRC_FOLDER).into_iter();
    let own = files.filter(|(path, _)| path.with_extension("").starts_with(&kata.name));
    own.map(|(_, content)| content.text()).collect()
}

fn join_reference_files(kata: &Kata) -> Result<JoinedText> {
    let library = Library {
        name: env!("CARGO_PKG_NAME").replace('-', "_"),
        root_file: "src/lib.rs".into(),
        is_shared_with_other_programs: true,
    };
    let main = PathBuf::from(format!("bin/{}.rs", kata.name));
    join_program_and_library(&embedded_source, &main, Some(&library))
}

/// Returns the text of a game's source file. Copies of those files are stored inside the `kata`
/// program when it is compiled.
fn embedded_source(path: &Path) -> Option<String> {
    if let Some((_, text)) = MAIN_FILES.iter().find(|(main, _)| path == Path::new(main)) {
        return Some(text.to_string());
    }
    let file = SRC_FOLDER.get_file(path.strip_prefix("src").ok()?)?;
    file.contents_utf8().map(String::from)
}
