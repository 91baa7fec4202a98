//! A Rust program of many files as one, for a grader.
//!
//! The sources are copied as text, so comments and formatting stay. A parser only says where the
//! few changes go.

mod assemble;
mod check;
pub mod edits;
mod fit;
mod marks;
mod names;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure, Result};
use cargo_metadata::DependencyKind;
use include_dir::{include_dir, Dir};

use self::assemble::{assemble, Library};
pub use self::fit::fit;
use self::marks::{Fact, SEED_CONSTANT};
use crate::katas::Kata;
use crate::process::{Launch, Runner};
use crate::solution::languages::{rust, RUST};
use crate::solution::project::{BuildContext, Project};
use crate::solution::tool_for;

/// The source limit of Kattis, and of its package format.
pub const USUAL_LIMIT: usize = 128 * 1024;

static BIN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bin");
static SRC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

pub struct Bundled {
    pub text: String,
    /// What its user should know.
    pub notes: Vec<String>,
}

/// This project's own solution of a kata, which must compile under any edition.
pub fn reference(kata: &Kata, seed: Option<i64>, runner: &Runner) -> Result<Bundled> {
    let name = env!("CARGO_PKG_NAME").replace('-', "_");
    let library = Library {
        name,
        root: "src/lib.rs".into(),
        is_shared: true,
    };
    let main = PathBuf::from(format!("bin/{}.rs", kata.name));
    let bundle = assemble(&carried_source, &main, Some(&library), seed)?;
    let mut bundled = Bundled::of(&bundle, seed);
    if let Some(rustc) = bundled.rustc(runner) {
        if let Some(error) = check::first_error(&bundle, "2015", &rustc, runner)? {
            bail!("{error} (graders have only std, and may use the 2015 edition)");
        }
    }
    Ok(bundled)
}

/// Like `fit`, but as a last resort the reference loses its long names too. A learner's program
/// never does: it may print them with `{:?}`.
pub fn fit_reference(code: String, most_bytes: usize, runner: &Runner) -> Result<Bundled> {
    if let Ok(fitted) = fit(code.clone(), most_bytes) {
        return Ok(fitted);
    }
    let mut fitted = fit(names::shorten(&code)?, most_bytes)?;
    fitted
        .notes
        .push("its long names were shortened too; a larger --max-size keeps them".into());
    if let Some(rustc) = fitted.rustc(runner) {
        if let Some(errors) = check::errors(&fitted.text, "2015", &rustc, runner)? {
            let error = errors.lines().next().unwrap_or_default();
            bail!("with short names it does not compile, so give a larger --max-size: {error}");
        }
    }
    Ok(fitted)
}

fn carried_source(path: &Path) -> Option<String> {
    let inside =
        |name, folder: &'static Dir<'static>| folder.get_file(path.strip_prefix(name).ok()?);
    let file = inside("src", &SRC).or(inside("bin", &BIN))?;
    file.contents_utf8().map(String::from)
}

/// A learner's own Rust.
pub fn project(project: &Project, seed: Option<i64>, runner: &Runner) -> Result<Bundled> {
    let library = match rust::manifest_of(project) {
        Some(manifest) => library_of(project, &manifest, runner)?,
        None => None,
    };
    let source = |path: &Path| {
        project
            .files
            .contains_key(path)
            .then(|| project.text(path).to_string())
    };
    let bundle = assemble(&source, &project.main, library.as_ref(), seed)?;
    let mut bundled = Bundled::of(&bundle, seed);
    if let Some(rustc) = bundled.rustc(runner) {
        if let Some(error) = check::first_error(&bundle, "2021", &rustc, runner)? {
            bail!("{error} (graders have only std, and the 2021 edition at best)");
        }
        if let Some(error) = check::first_error(&bundle, "2015", &rustc, runner)? {
            let note = "it needs the 2021 edition, which DOMjudge and CMS do not ask for";
            bundled.notes.push(format!("{note}: {error}"));
        }
    }
    Ok(bundled)
}

fn library_of(project: &Project, manifest: &Path, runner: &Runner) -> Result<Option<Library>> {
    let (folder, tool) = (runner.folder()?, &tool_for(&RUST, runner)?);
    let context = BuildContext {
        project,
        tool,
        folder: folder.path(),
        cache_folder: None,
        runner,
    };
    project.copy_to(&context.copy())?;
    let metadata =
        rust::describe(&context, manifest)?.map_err(|complaint| anyhow!(complaint.messages))?;
    let Some((package, _)) = rust::program(&context, &metadata) else {
        return Ok(None);
    };

    let needed = package
        .dependencies
        .iter()
        .filter(|it| it.kind == DependencyKind::Normal && !it.optional);
    let needed: Vec<&str> = needed.map(|dependency| dependency.name.as_str()).collect();
    ensure!(
        needed.is_empty(),
        "a grader has only std, but Cargo.toml depends on {}",
        needed.join(", ")
    );

    let Some(target) = package
        .targets
        .iter()
        .find(|target| target.is_lib() || target.is_rlib())
    else {
        return Ok(None);
    };
    let root = target.src_path.canonicalize()?;
    let root = PathBuf::from(root.strip_prefix(context.copy().canonicalize()?)?);
    Ok(Some(Library {
        name: target.name.replace('-', "_"),
        root,
        is_shared: false,
    }))
}

impl Bundled {
    fn of(bundle: &assemble::Bundle, seed: Option<i64>) -> Bundled {
        let is_ignored = seed.is_some() && !bundle.facts.contains(&Fact::HasSeed);
        let note = is_ignored
            .then(|| format!("it has no const {SEED_CONSTANT}, so --seed changes nothing"));
        Bundled {
            text: bundle.text(),
            notes: Vec::from_iter(note),
        }
    }

    fn rustc(&mut self, runner: &Runner) -> Option<Launch> {
        let rustc = tool_for(&RUST, runner).map(Launch::new);
        rustc
            .map_err(|error| {
                self.notes
                    .push(format!("the bundle was not test-compiled: {error}"))
            })
            .ok()
    }
}
