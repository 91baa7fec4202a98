//! Builds a project with its language's compiler, or takes the finished program from the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{bail, Result};
use tempfile::TempDir;

use super::cache::{BuildFolder, Cache};
use super::languages::{sanitizers, Language};
use super::project::{new_folder, BuildContext, BuildResult, Profile, Project};
use crate::process::{Job, Launch, Limits, Runner};

pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub cache: Option<Cache>,
    /// The command that starts a Java or JavaScript program depends on the memory limit.
    pub limits: Limits,
}

pub struct BuiltProgram {
    pub built: BuildResult,
    /// The command that starts the program. `None` if the program does not compile.
    pub launch: Option<Launch>,
    /// The folder with the built program, if that folder must be deleted after use.
    pub temporary_folder: Option<TempDir>,
}

impl<'a> Builder<'a> {
    pub fn without_cache(runner: &'a Runner, limits: Limits) -> Builder<'a> {
        Builder {
            runner,
            cache: None,
            limits,
        }
    }

    pub(super) fn build(
        &self,
        language: &Language,
        project: &Project,
        profile: Profile,
    ) -> Result<BuiltProgram> {
        let runner = self.runner;
        let tool = &find_compiler_or_interpreter(language, runner)?;
        let context = BuildContext {
            project,
            tool,
            folder: &runner.workspace,
            cache_folder: self.cache.as_ref().map(|cache| cache.folder.as_path()),
            runner,
        };
        let build_in = |folder: &Path| {
            let context = BuildContext { folder, ..context };
            project.copy_to(&context.project_copy_folder())?;
            (language.build)(&context, profile)
        };

        let (built, place) = match &self.cache {
            Some(cache) => cache.get_or_build(project, tool, profile, build_in)?,
            None => {
                let folder = new_folder(runner, "program")?;
                (build_in(&folder)?, BuildFolder::Permanent(folder))
            }
        };
        let (folder, temporary_folder) = match place {
            BuildFolder::Permanent(folder) => (folder, None),
            BuildFolder::Temporary(folder) => (folder.path().into(), Some(folder)),
        };
        let folder = &folder;
        let launch = || (language.launch)(&BuildContext { folder, ..context }, self.limits);
        let mut launch = built.succeeded.then(launch).transpose()?;
        if built.has_sanitizers {
            launch = launch.map(sanitizers::with_options);
        }
        Ok(BuiltProgram {
            launch,
            built,
            temporary_folder,
        })
    }
}

/// Returns an error if even an empty program does not build or does not run on this computer.
pub fn check_toolchain(language: &Language, runner: &Runner) -> Result<()> {
    let folder = runner.create_temp_folder()?;
    let main = Path::new("Main").with_extension(language.extensions[0]);
    let files = [(main.clone(), language.empty_program.into())].into();
    let project = Project {
        base: folder.path().into(),
        main,
        files,
        ..Project::default()
    };
    project.copy_to(&project.base)?;

    let builder = Builder::without_cache(runner, Limits::USUAL);
    let program = builder.build(language, &project, Profile::Release)?;
    let messages = match &program.launch {
        None => program.built.messages,
        Some(launch) => match runner.run(Job::new(launch, folder.path(), b"", Limits::COMPILER))? {
            run if run.succeeded() => return Ok(()),
            run => run.stderr_and_stdout(),
        },
    };
    let messages = messages.lines().take(3).collect::<Vec<_>>().join(" ");
    bail!(
        "{} does not work here, even for an empty program: {messages}",
        language.name
    )
}

/// We remember the result, so that we do not search again for each student of a class.
pub fn find_compiler_or_interpreter(language: &Language, runner: &Runner) -> Result<PathBuf> {
    static FOUND: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    if !found.contains_key(language.name) {
        found.insert(language.name, (language.find_tool)(runner)?);
    }
    Ok(found[language.name].clone())
}

/// Asks the compiler or interpreter `tool` for its version number, such as `17.0.15`.
pub fn ask_tool_version(tool: &Path, runner: &Runner) -> Option<String> {
    let folder = runner.create_temp_folder().ok()?;
    let ask = |flag: &str| {
        let launch = Launch::new(tool).arg(flag);
        let run = runner.run_tool(&launch, folder.path(), folder.path());
        run.ok().filter(|run| run.succeeded())
    };
    // Most tools understand `--version`, but Java 8 understands only `-version`, with one dash.
    let answer = ask("--version")
        .or_else(|| ask("-version"))?
        .stderr_and_stdout();
    let mut numbers = answer.split(|c: char| !c.is_ascii_digit() && c != '.');
    let has_digits = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit());
    // The version is the first number with a dot, or else the first number, as in `javac 21`.
    let dotted = numbers
        .clone()
        .find(|it| has_digits(it) && it.contains('.'));
    let version = dotted.or_else(|| numbers.find(has_digits));
    version.map(String::from)
}
