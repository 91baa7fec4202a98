//! A solution: found among whatever a student has, and then built by a row of the language table.

mod cache;
mod code;
mod command;
mod find;
mod gather;
pub mod languages;
pub mod project;
pub mod untouched;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{bail, ensure, Result};

pub use self::cache::Cache;
use self::languages::Language;
use self::project::{BuildContext, Built, Project};
use crate::files::listing::{self, slashed, some_of};
use crate::katas::Kata;
use crate::process::{Job, Launch, Limits, Runner};

pub struct Solution {
    /// What it is, such as `src/main.c`.
    pub name: String,
    /// The other programs among the same files, which were not chosen.
    pub others: Vec<String>,
    /// How it was built, such as `C, cc -O2`.
    pub how: String,
    /// The compiler's errors or warnings.
    pub messages: String,
    /// What was put right here that a grader may trip over.
    pub warning: Option<String>,
    /// `None` if it does not compile.
    pub launch: Option<Launch>,
    /// Every file that the build read, by its absolute path. Some may not exist, such as a
    /// settings file that the compiler looked for.
    pub inputs: BTreeSet<PathBuf>,
    language: Option<&'static Language>,
}

impl Solution {
    pub fn from_command(program: &str, args: &[String]) -> Result<Solution> {
        let name = format!("{program} {}", args.join(" "));
        let launch = command::typed(program, args)?;
        Ok(Solution::ready(name.trim_end(), "a command", launch))
    }

    /// `paths` are files, folders or zips. The kata helps to choose among several programs.
    pub fn from_paths(paths: &[PathBuf], kata: &Kata, builder: &Builder<'_>) -> Result<Solution> {
        if let [file] = paths {
            let is_known = Language::of(file).is_some() || find::is_a_container(file);
            if file.is_file() && !is_known {
                let launch = command::executable(file)?;
                return Ok(Solution::ready(&slashed(file), "an executable", launch));
            }
        }
        let (language, project) = find(paths, kata, builder.runner)?;
        let (built, launch) = builder.build(language, &project)?;
        if launch.is_none() {
            ensure!(
                !built.messages.contains("No space left on device"),
                "cannot build: the disk is full"
            );
            builder.check_toolchain(language)?;
        }

        Ok(Solution {
            name: slashed(&project.main),
            others: Vec::new(),
            how: format!("{}, {}", language.name, built.how),
            messages: built.messages,
            warning: warning_of_mended(&project),
            launch: launch.map(|launch| launch.env("ONLINE_JUDGE", "1")),
            inputs: project.paths().collect(),
            language: Some(language),
        })
    }

    fn ready(name: &str, how: &str, launch: Launch) -> Solution {
        Solution {
            name: name.to_string(),
            others: Vec::new(),
            how: how.to_string(),
            messages: String::new(),
            warning: None,
            launch: Some(launch.env("ONLINE_JUDGE", "1")),
            inputs: BTreeSet::new(),
            language: None,
        }
    }

    /// Fails if no program in its language would run here. Ask before blaming it for a crash.
    pub fn check_toolchain(&self, runner: &Runner) -> Result<()> {
        let builder = Builder {
            runner,
            cache: None,
            limits: Limits::USUAL,
        };
        self.language
            .map_or(Ok(()), |language| builder.check_toolchain(language))
    }
}

fn warning_of_mended(project: &Project) -> Option<String> {
    let mended = project
        .mended
        .iter()
        .filter(|it| project.named.contains(it));
    let names: Vec<String> = mended.map(|path| slashed(path)).collect();
    let repair =
        "as plain UTF-8, with a lower-case extension; a grader may not compile it as it is";
    (!names.is_empty()).then(|| format!("save {} {repair}", some_of(&names, 3)))
}

pub fn find(
    paths: &[PathBuf],
    kata: &Kata,
    runner: &Runner,
) -> Result<(&'static Language, Project)> {
    let found = find::files_of(paths, runner)?;
    let (main, language) = find::main_among(&found, kata)?;
    // What is in the workspace came from a zip or from a stranger.
    let workspace = listing::normal(&runner.workspace)?;
    let fence = if main.starts_with(&workspace) {
        &workspace
    } else {
        Path::new("")
    };
    Ok((language, gather::gather(&main, language, &found, fence)?))
}

pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub cache: Option<Cache>,
    /// The limits that the solution will run under.
    pub limits: Limits,
}

impl Builder<'_> {
    fn build(&self, language: &Language, project: &Project) -> Result<(Built, Option<Launch>)> {
        let (runner, tool) = (self.runner, &tool_for(language, self.runner)?);
        let cache_folder = self.cache.as_ref().map(|cache| cache.folder.as_path());
        let build_in = |folder: &Path| {
            let context = BuildContext {
                project,
                tool,
                folder,
                cache_folder,
                runner,
            };
            project.copy_to(&context.copy())?;
            (language.build)(&context)
        };

        let (built, folder) = match &self.cache {
            Some(cache) => cache.get_or_build(project, tool, build_in)?,
            None => {
                let folder = runner.folder()?.keep();
                (build_in(&folder)?, folder)
            }
        };

        let context = BuildContext {
            project,
            tool,
            folder: &folder,
            cache_folder,
            runner,
        };
        let launch = built
            .succeeded
            .then(|| (language.launch)(&context, self.limits))
            .transpose()?;
        Ok((built, launch))
    }

    fn check_toolchain(&self, language: &Language) -> Result<()> {
        let (runner, folder) = (self.runner, self.runner.folder()?);
        let main = Path::new("Main").with_extension(language.extensions[0]);
        let files = [(main.clone(), language.canary.into())].into();
        let project = Project {
            base: folder.path().into(),
            main,
            files,
            ..Project::default()
        };
        project.copy_to(&project.base)?;

        let builder = Builder {
            runner,
            cache: None,
            limits: Limits::USUAL,
        };
        let said = match builder.build(language, &project)? {
            (built, None) => built.messages,
            (_, Some(launch)) => {
                match runner.run(Job::new(&launch, folder.path(), b"", Limits::COMPILER))? {
                    run if run.succeeded() => return Ok(()),
                    run => run.messages(),
                }
            }
        };
        let said = said.lines().take(3).collect::<Vec<_>>().join(" ");
        bail!(
            "{} does not work here, even for an empty program: {said}",
            language.name
        )
    }
}

/// Each is looked for once, since a class has many solutions and asking takes a moment.
pub fn tool_for(language: &Language, runner: &Runner) -> Result<PathBuf> {
    static FOUND: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    if !found.contains_key(language.name) {
        found.insert(language.name, (language.find_tool)(runner)?);
    }
    Ok(found[language.name].clone())
}
