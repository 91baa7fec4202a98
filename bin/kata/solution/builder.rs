//! Builds a project with its language's compiler, or takes the finished program from the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{bail, Result};

use super::cache::{BuildFolder, Cache};
use super::languages::{sanitizers, Language};
use super::project::{new_folder, BuildContext, Profile, Project};
use super::Solution;
use crate::files::{self, listing::with_slashes};
use crate::process::{Launch, Limits, Runner};

pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub cache: Option<Cache>,
    /// The command that starts a Java or JavaScript program depends on the memory limit.
    pub limits: Limits,
}

impl<'a> Builder<'a> {
    pub fn without_cache(runner: &'a Runner, limits: Limits) -> Builder<'a> {
        Builder {
            runner,
            cache: None,
            limits,
        }
    }

    /// Unlike [`Solution::build`], this leaves the compiler's messages as they are.
    pub(super) fn build(
        &self,
        language: &'static Language,
        project: &Project,
        profile: Profile,
    ) -> Result<Solution> {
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
            for (path, bytes) in &project.files {
                files::write(&context.project_copy_folder().join(path), bytes)?;
            }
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
        let own_files = project.files.keys().map(|file| project.base.join(file));
        Ok(Solution {
            name: with_slashes(&project.main),
            build_description: format!("{}, {}", language.name, built.how),
            messages: built.messages,
            file_format_warning: project.converted_files_warning(),
            launch: launch.map(super::with_judge_environment),
            input_files: own_files.chain(built.outside_inputs).collect(),
            chosen_sources: built.chosen_sources,
            language: Some(language),
            _temporary_build: temporary_folder,
            ..Solution::default()
        })
    }
}

/// Returns an error if even an empty program does not build or does not run on this computer.
pub fn check_toolchain(language: &'static Language, runner: &Runner) -> Result<()> {
    let main = Path::new("Main").with_extension(language.extensions[0]);
    let project = Project::from_text(main, language.empty_program, runner)?;
    let builder = Builder::without_cache(runner, Limits::USUAL);
    let program = builder.build(language, &project, Profile::Release)?;
    let messages = match &program.launch {
        None => program.messages,
        Some(launch) => match runner.run_tool(launch, &project.base, &project.base)? {
            run if run.succeeded() => return Ok(()),
            run => run.stderr_and_stdout(),
        },
    };
    let messages = Vec::from_iter(messages.lines().take(3)).join(" ");
    let name = language.name;
    bail!("{name} does not work here, even for an empty program: {messages}")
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
    let answer = ask("--version").or_else(|| ask("-version"))?;
    let answer = answer.stderr_and_stdout();
    let words = answer.split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers = words.filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    // The version is the first number with a dot, or else the first number, as in `javac 21`.
    numbers.min_by_key(|it| !it.contains('.')).map(String::from)
}
