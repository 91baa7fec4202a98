//! Rust: a Cargo project is built by Cargo, and anything else by a bare `rustc`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use serde_json::{json, Map};

use super::toolchain;
use crate::files::{self, listing};
use crate::process::{old_landlock, Launch, Runner};
use crate::solution::code;
use crate::solution::project::{BuildContext, Built, Project};

pub const MANIFEST: &str = "Cargo.toml";

pub fn has_main(text: &str) -> bool {
    code::has_at_top(text, &["fn", "main", "("])
}

/// The manifest of the Cargo project that the main is in, if it is in one.
pub fn manifest_of(project: &Project) -> Option<PathBuf> {
    let mut candidates = project.main.ancestors().map(|folder| folder.join(MANIFEST));
    candidates.find(|path| project.files.contains_key(path))
}

/// Asks Cargo about a project's copy. The inner error is Cargo's complaint about the manifest.
pub fn describe(context: &BuildContext<'_>, manifest: &Path) -> Result<Result<Metadata, Built>> {
    let launch = cargo(context, "metadata", manifest)?.args(["--no-deps", "--format-version=1"]);
    let run = context
        .runner
        .run_tool(&launch, context.folder, &context.copy())?;
    if !run.succeeded() {
        return Ok(Err(Built::by(&run, "cargo")));
    }
    let metadata = MetadataCommand::parse(String::from_utf8_lossy(&run.stdout))?;
    Ok(Ok(metadata))
}

/// The program that starts in the project's main, and its package. A stray file has none.
pub fn program<'a>(
    context: &BuildContext<'_>,
    metadata: &'a Metadata,
) -> Option<(&'a Package, &'a Target)> {
    let main = context
        .copy()
        .join(&context.project.main)
        .canonicalize()
        .ok()?;
    let is_it = |target: &&Target| {
        let source = target.src_path.canonicalize();
        target.is_bin() && source.is_ok_and(|source| source == main)
    };
    let mut packages = metadata.packages.iter();
    packages.find_map(|package| Some((package, package.targets.iter().find(is_it)?)))
}

pub fn build(context: &BuildContext<'_>) -> Result<Built> {
    let Some(manifest) = manifest_of(context.project) else {
        return build_alone(context);
    };
    let metadata = match describe(context, &manifest)? {
        Ok(metadata) => metadata,
        Err(complaint) => return Ok(complaint),
    };
    let Some((package, target)) = program(context, &metadata) else {
        return build_alone(context);
    };
    let which = ["--package", &package.name, "--bin", &target.name];
    let mut build = cargo(context, "build", &manifest)?
        .arg("--release")
        .args(which);
    let downloads = package.dependencies.iter().any(|it| it.source.is_some());
    if context.runner.jail.is_some() {
        build = build.args(vendor(context, &metadata)?);
        build = old_landlock::adapt(build, context.tool, context.folder, context.runner)?;
    }

    // Compiled dependencies are kept for the next build. Moving them here keeps other builds out.
    let work = context.folder.join("target");
    let cache_folder = context.cache_folder.filter(|_| downloads);
    let kept = cache_folder.map(|cache_folder| cache_folder.join("cargo"));
    let is_reused = kept
        .as_ref()
        .is_some_and(|it| fs::rename(it, &work).is_ok());
    if is_reused {
        // Cargo goes by the clock, which may not have moved since the last edit.
        let mut clean = cargo(context, "clean", &manifest)?.arg("--release");
        for own in &metadata.packages {
            clean = clean.args(["--package", &own.name]);
        }
        context.compile(&clean, "")?;
    }
    let built = context.compile(&build, "cargo build --release");
    let program = format!("release/{}{}", target.name, std::env::consts::EXE_SUFFIX);
    let moved = take_program(&work.join(program), context);
    if kept.is_none_or(|kept| fs::rename(&work, kept).is_err()) {
        let _ = fs::remove_dir_all(&work);
    }

    let built = built?;
    if built.succeeded {
        moved.context("cannot find the program that Cargo built")?;
    } else if downloads && context.runner.jail.is_none() {
        fetched(context.compile(&cargo(context, "fetch", &manifest)?, "")?)?;
    }
    Ok(built)
}

fn build_alone(context: &BuildContext<'_>) -> Result<Built> {
    let flags = ["-O", "--edition=2021"];
    let rustc = Launch::new(context.tool)
        .args(flags)
        .args(["--crate-name=solution", "-o"]);
    let rustc = rustc
        .arg(context.executable())
        .arg("--")
        .arg(&context.project.main);
    context.compile(&rustc, &format!("rustc {}", flags.join(" ")))
}

fn take_program(program: &Path, context: &BuildContext<'_>) -> Result<()> {
    // A stranger's build script may have left a link to one of the teacher's folders.
    let program = program.canonicalize()?;
    ensure!(
        program.starts_with(context.folder.canonicalize()?),
        "it is a link"
    );
    Ok(fs::rename(program, context.executable())?)
}

fn cargo(context: &BuildContext<'_>, command: &str, manifest: &Path) -> Result<Launch> {
    let cargo = Launch::new(toolchain::beside(context.tool, "cargo")?).env("RUSTC", context.tool);
    let cargo = cargo.env("CARGO_TARGET_DIR", context.folder.join("target"));
    Ok(cargo
        .args([command, "--quiet", "--color=never", "--manifest-path"])
        .arg(manifest))
}

/// A jail has no network, so the crates are fetched outside it. That is done from a manifest of
/// our own, since a stranger's could name any server. Gives the flags that make Cargo use them.
fn vendor(context: &BuildContext<'_>, metadata: &Metadata) -> Result<Vec<String>> {
    let mut wanted = Map::new();
    for used in metadata.packages.iter().flat_map(|it| &it.dependencies) {
        let Some(source) = &used.source else { continue };
        let is_published = source.starts_with("registry+") && used.registry.is_none();
        ensure!(
            is_published,
            "its dependency {} is not from crates.io",
            used.name
        );
        let entry = json!({ "package": used.name, "version": used.req, "features": used.features });
        wanted.insert(format!("crate{}", wanted.len()), entry);
    }
    if wanted.is_empty() {
        return Ok(vec!["--offline".to_string()]);
    }

    let folder = context.runner.workspace.join("crates");
    let package = json!({ "name": "wanted", "version": "0.0.0" });
    let manifest = json!({ "package": package, "dependencies": wanted, "workspace": {} });
    files::write(&folder.join(MANIFEST), toml::to_string(&manifest)?)?;
    files::write(&folder.join("src/lib.rs"), "")?;
    let fetch = cargo(context, "vendor", MANIFEST.as_ref())?.arg("--respect-source-config");
    let free = Runner {
        jail: None,
        ..context.runner.clone()
    };
    let run = free.run_tool(&fetch, &folder, &folder)?;
    fetched(Built::by(&run, "cargo"))?;

    // The student's own lock file may pin versions that were not fetched.
    let _ = fs::remove_file(metadata.workspace_root.join("Cargo.lock"));
    let directory = json!(listing::slashed(&folder.join("vendor")));
    Ok(vec![
        "--offline".to_string(),
        "--config=source.crates-io.replace-with='fetched'".to_string(),
        format!("--config=source.fetched.directory={directory}"),
    ])
}

fn fetched(fetch: Built) -> Result<()> {
    let cause = fetch.messages.lines().find(|it| it.starts_with("error"));
    let cause = cause.unwrap_or_default();
    ensure!(
        fetch.succeeded,
        "Cargo cannot fetch the dependencies: {cause}"
    );
    Ok(())
}
