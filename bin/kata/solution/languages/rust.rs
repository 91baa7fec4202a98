//! Rust: a Cargo project is built by Cargo, and anything else by `rustc` alone.

use std::path::{Path, PathBuf};
use std::{env, fs, mem};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package, Target};
use serde_json::{json, Map};

use super::old_landlock;
use super::toolchain;
use crate::files::{self, listing};
use crate::process::{Launch, Runner};
use crate::solution::project::{BuildContext, Built, Profile, Project};
use crate::solution::{cache, code};

pub const MANIFEST: &str = "Cargo.toml";
const LOCK_FILE: &str = "Cargo.lock";

pub fn has_main(text: &str) -> bool {
    code::has_at_top(text, &["fn", "main", "("])
}

/// The manifest of the Cargo project that the main is in, if it is in one.
pub fn manifest_of(project: &Project) -> Option<PathBuf> {
    let mut candidates = project.main.ancestors().map(|folder| folder.join(MANIFEST));
    candidates.find(|path| project.files.contains_key(path))
}

/// Asks Cargo about a project's copy. The inner error means that Cargo rejects the manifest.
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

/// The Cargo program that starts in the project's main, and its package, if there is one.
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

pub fn build(context: &BuildContext<'_>, profile: Profile) -> Result<Built> {
    let mut built = match build_with_cargo(context, profile)? {
        Some(built) => built,
        None => build_with_rustc(context, profile)?,
    };
    // `env!` and `option_env!` can put any environment variable into the program.
    let mut sources = context.project.with_extension(&["rs"]);
    built.has_unknown_inputs |= sources.any(|path| context.project.text(path).contains("env!"));
    Ok(built)
}

fn build_with_rustc(context: &BuildContext<'_>, profile: Profile) -> Result<Built> {
    let flags = match profile {
        Profile::Release => ["-O", "--edition=2021"],
        Profile::Debug => ["-g", "--edition=2021"],
    };
    let rustc = Launch::new(context.tool)
        .args(flags)
        .args(["--crate-name=solution", "--emit=link,dep-info=../inputs.d"])
        .arg("-o")
        .arg(context.executable())
        .arg("--")
        .arg(&context.project.main);
    let mut built = context.compile(&rustc, &format!("rustc {}", flags.join(" ")))?;
    add_inputs_listed_in(&context.folder.join("inputs.d"), &mut built, context);
    Ok(built)
}

/// `None` if the main is not a program of a Cargo project.
fn build_with_cargo(context: &BuildContext<'_>, profile: Profile) -> Result<Option<Built>> {
    let Some(manifest) = &manifest_of(context.project) else {
        return Ok(None);
    };
    let metadata = &match describe(context, manifest)? {
        Ok(metadata) => metadata,
        Err(failure) => return Ok(Some(failure)),
    };
    let Some((package, target)) = program(context, metadata) else {
        return Ok(None);
    };
    let cargo_build = CargoBuild {
        context,
        profile,
        manifest,
        metadata,
        package,
        target,
    };
    let mut built = cargo_build.run()?;
    if !built.succeeded && built.messages.contains("failed to parse lock file") {
        // A newer Cargo may have written it. This removes only the copy, and Cargo writes another.
        fs::remove_file(metadata.workspace_root.join(LOCK_FILE))?;
        built = cargo_build.run()?;
    }
    if !built.succeeded && cargo_build.downloads() && context.runner.jail.is_none() {
        check_fetch(context.compile(&cargo(context, "fetch", manifest)?, "")?)?;
    }
    built.outside_inputs.extend(cargo_settings(context));
    Ok(Some(built))
}

struct CargoBuild<'a> {
    context: &'a BuildContext<'a>,
    profile: Profile,
    manifest: &'a Path,
    metadata: &'a Metadata,
    package: &'a Package,
    target: &'a Target,
}

impl CargoBuild<'_> {
    fn downloads(&self) -> bool {
        (self.package.dependencies.iter()).any(|dependency| dependency.source.is_some())
    }

    /// Dependencies are slow to compile, so Cargo's `target` folder is kept for the next build.
    fn run(&self) -> Result<Built> {
        let work = self.context.folder.join("target");
        let cache_folder = self.context.cache_folder.filter(|_| self.downloads());
        let stored = cache_folder.map(|folder| folder.join("cargo"));
        let is_reused = stored.as_ref().is_some_and(|it| cache::take_out(it, &work));
        if is_reused && !self.clean_own_packages()? {
            fs::remove_dir_all(&work)?;
        }
        let built = self.compile();
        if let Some(stored) = stored {
            cache::put_away(&work, &stored);
        }
        let _ = fs::remove_dir_all(&work);
        built
    }

    /// Cargo finds changes by the files' times, and two edits can have the same time.
    fn clean_own_packages(&self) -> Result<bool> {
        let mut clean = self.command("clean")?;
        for own in &self.metadata.packages {
            clean = clean.args(["--package", &own.name]);
        }
        Ok(self.context.run(&clean)?.succeeded())
    }

    fn compile(&self) -> Result<Built> {
        let context = self.context;
        let mut build = (self.command("build")?)
            .args(["--package", &self.package.name, "--bin", &self.target.name])
            .arg("--message-format=json-render-diagnostics");
        if context.runner.jail.is_some() {
            build = build.args(vendor(context, self.metadata)?);
            build = old_landlock::adapt(build, context.tool, context.folder, context.runner)?;
        }
        let mut run = context.run(&build)?;
        let artifacts = artifacts(&mem::take(&mut run.stdout));
        let mut built = match self.profile {
            Profile::Release => Built::by(&run, "cargo build --release"),
            Profile::Debug => Built::by(&run, "cargo build"),
        };
        if !built.succeeded {
            return Ok(built);
        }

        // Only Cargo knows where the program is, because settings such as `build.target` move it.
        let lost = "cannot find the program that Cargo built";
        let mut programs = artifacts.iter().filter(|it| it.target.is_bin());
        let program = programs.find_map(|it| it.executable.as_ref());
        let program = program.context(lost)?.as_std_path();
        take_program(program, context).context(lost)?;
        add_inputs_listed_in(&program.with_extension("d"), &mut built, context);
        built.has_unknown_inputs |= artifacts.iter().any(|it| may_read_anything(it, context));
        Ok(built)
    }

    fn command(&self, name: &str) -> Result<Launch> {
        let command = cargo(self.context, name, self.manifest)?;
        Ok(match self.profile {
            Profile::Release => command.arg("--release"),
            // The project's own `Cargo.toml` may have turned these off.
            Profile::Debug => command
                .env("CARGO_PROFILE_DEV_DEBUG", "true")
                .env("CARGO_PROFILE_DEV_STRIP", "false")
                .env("CARGO_PROFILE_DEV_OVERFLOW_CHECKS", "true"),
        })
    }
}

/// What Cargo says that it compiled.
fn artifacts(json_lines: &[u8]) -> Vec<Artifact> {
    let messages = Message::parse_stream(json_lines).flatten();
    let artifact = |message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    };
    messages.filter_map(artifact).collect()
}

/// Build scripts and procedural macros are programs that run during the build. A package in a
/// folder outside the project has a manifest that no list of inputs mentions.
fn may_read_anything(artifact: &Artifact, context: &BuildContext<'_>) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_default();
    let is_own = real(artifact.target.src_path.as_ref()).starts_with(real(&context.copy()));
    let is_published = artifact.package_id.repr.contains("registry+");
    let runs = artifact.target.is_custom_build() || artifact.target.is_proc_macro();
    runs || !is_own && !is_published
}

/// Every place where Cargo looks for its settings, whether a file is there or not.
fn cargo_settings(context: &BuildContext<'_>) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let above = context.folder.ancestors().skip(1);
    let folders = above.map(|folder| folder.join(".cargo")).chain(home);
    folders
        .flat_map(|folder| ["config.toml", "config"].map(|name| folder.join(name)))
        .collect()
}

fn add_inputs_listed_in(list: &Path, built: &mut Built, context: &BuildContext<'_>) {
    // Only the cache and `watch` need the list, and a stranger's build could have replaced it.
    if context.runner.jail.is_none() {
        context.add_inputs(built, &fs::read_to_string(list).unwrap_or_default());
    }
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

/// A confined build has no network, so the crates are downloaded first. A new manifest is written
/// for that, because a stranger's could name any server. Gives the flags that make Cargo use them.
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
    let unconfined = Runner {
        jail: None,
        ..context.runner.clone()
    };
    let run = unconfined.run_tool(&fetch, &folder, &folder)?;
    check_fetch(Built::by(&run, "cargo"))?;

    // The student's own lock file may pin versions that were not fetched.
    let _ = fs::remove_file(metadata.workspace_root.join(LOCK_FILE));
    let directory = json!(listing::slashed(&folder.join("vendor")));
    Ok(vec![
        "--offline".to_string(),
        "--config=source.crates-io.replace-with='fetched'".to_string(),
        format!("--config=source.fetched.directory={directory}"),
    ])
}

fn check_fetch(fetch: Built) -> Result<()> {
    let cause = fetch.messages.lines().find(|it| it.starts_with("error"));
    let cause = cause.unwrap_or_default();
    ensure!(
        fetch.succeeded,
        "Cargo cannot fetch the dependencies: {cause}"
    );
    Ok(())
}
