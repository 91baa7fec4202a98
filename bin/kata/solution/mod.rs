//! Finds a student's program among their files and builds it. The result is a [`Solution`], which
//! is ready to run.
//!
//! There are four stages. `find` lists the files. `candidates` chooses the *main file*, in which
//! the program starts. `gather` reads the files that the main file needs. `builder` builds those
//! files, with the functions in `languages`.

mod builder;
mod cache;
pub mod candidates;
pub mod code;
mod command;
pub mod find;
mod gather;
pub mod languages;
mod messages;
pub mod project;
pub mod signature;
pub mod untouched;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{ensure, Result};
use tempfile::TempDir;

pub use self::builder::{tool_for, Builder};
pub use self::cache::Cache;
use self::candidates::{Candidate, Candidates};
use self::languages::{features, Language};
use self::project::{Profile, Project};
use crate::files::listing::{self, short_list, with_slashes};
use crate::katas::Kata;
use crate::process::{Launch, Runner};

pub struct Solution {
    /// The name that reports show, such as `src/main.c`.
    pub name: String,
    /// The other programs among the same files, which were not chosen.
    pub others: Vec<String>,
    /// How the solution was built, such as `C, cc -O2`.
    pub how: String,
    /// The compiler's errors or warnings.
    pub messages: String,
    /// A note that the compiler may be too old, if that seems to be why the code does not compile.
    pub old_compiler: Option<String>,
    /// A warning about the files, if `kata` accepts them but an online judge may not.
    pub warning: Option<String>,
    /// The command that starts the program. `None` if the program does not compile.
    pub launch: Option<Launch>,
    /// Every file that the build read, by its absolute path. Some may not exist, such as a
    /// settings file that the compiler looked for.
    pub inputs: BTreeSet<PathBuf>,
    /// The program's language. `None` if the user gave an executable file or a command.
    pub language: Option<&'static Language>,
    /// The folder with the built program, if it is not in the cache. The folder is deleted when
    /// this `Solution` is dropped.
    _temporary_build: Option<TempDir>,
}

impl Solution {
    pub fn from_command(program: &str, args: &[String]) -> Result<Solution> {
        let name = format!("{program} {}", args.join(" "));
        let launch = command::launch_for_command(program, args)?;
        Ok(Solution::without_a_build(
            name.trim_end(),
            "a command",
            launch,
        ))
    }

    /// Finds and builds the program in `paths`, which are files, folders or zips. If there are
    /// several programs, the kata's name helps to choose one.
    pub fn from_paths(paths: &[PathBuf], kata: &Kata, builder: &Builder<'_>) -> Result<Solution> {
        Solution::with_profile(paths, kata, builder, Profile::Release)
    }

    pub fn with_profile(
        paths: &[PathBuf],
        kata: &Kata,
        builder: &Builder<'_>,
        profile: Profile,
    ) -> Result<Solution> {
        if let [file] = paths {
            let is_known = Language::from_path(file).is_some() || find::is_a_container(file);
            if file.is_file() && !is_known {
                let launch = command::launch_for_executable(file)?;
                return Ok(Solution::without_a_build(
                    &with_slashes(file),
                    "an executable",
                    launch,
                ));
            }
        }
        let candidates = Candidates::find(paths, kata, builder.runner)?;
        let chosen = candidates.most_likely_main()?;
        let project = chosen.project(builder.runner)?;
        let mut solution = Solution::build(chosen.language, &project, builder, profile)?;
        solution.record_other_programs(chosen, &candidates);
        solution.inputs.extend(candidates.zips);
        Ok(solution)
    }

    pub fn build(
        language: &'static Language,
        project: &Project,
        builder: &Builder<'_>,
        profile: Profile,
    ) -> Result<Solution> {
        let program = builder.build(language, project, profile)?;
        let built = program.built;
        let mut solution = Solution {
            name: with_slashes(&project.main),
            others: Vec::new(),
            how: format!("{}, {}", language.name, built.how),
            messages: built.messages,
            old_compiler: None,
            warning: converted_files_warning(project),
            launch: program.launch.map(with_judge_environment),
            inputs: project.paths().chain(built.outside_inputs).collect(),
            language: Some(language),
            _temporary_build: program.temporary_folder,
        };
        if solution.launch.is_none() {
            solution.explain_compile_error(builder.runner)?;
        }
        Ok(solution)
    }

    fn without_a_build(name: &str, how: &str, launch: Launch) -> Solution {
        Solution {
            name: name.to_string(),
            others: Vec::new(),
            how: how.to_string(),
            messages: String::new(),
            old_compiler: None,
            warning: None,
            launch: Some(with_judge_environment(launch)),
            inputs: BTreeSet::new(),
            language: None,
            _temporary_build: None,
        }
    }

    /// Records which other programs there were, so that a report can name them.
    pub fn record_other_programs(&mut self, chosen: &Candidate, candidates: &Candidates) {
        self.others = candidates.other_program_names(chosen);
        if !self.others.is_empty() {
            // Use the longer name, because `main.py` could mean `new/main.py` or `old/main.py`.
            self.name.clone_from(&chosen.name);
        }
    }

    /// Makes the compiler's messages easier to read. Returns an error if the build failed because
    /// of this computer, and not because of the code.
    fn explain_compile_error(&mut self, runner: &Runner) -> Result<()> {
        ensure!(
            !self.messages.contains("No space left on device"),
            "cannot build: the disk is full"
        );
        self.check_toolchain(runner)?;
        self.messages = messages::put_error_first(&self.messages);
        self.old_compiler = self.old_compiler_note(messages::first_lines(&self.messages), runner);
        if let Some(old_compiler) = &self.old_compiler {
            self.messages = format!("Note: {old_compiler}.\n{}", self.messages);
        }
        Ok(())
    }

    /// Returns a short note if `error` shows that the code uses a feature that the installed
    /// compiler does not have.
    pub fn old_compiler_note(&self, error: &str, runner: &Runner) -> Option<String> {
        let language = self.language?;
        let tool = tool_for(language, runner).ok()?;
        let version = || builder::version_of(&tool, runner);
        features::missing_feature_note(&listing::stem(&tool), language.new_features, error, version)
    }

    /// Fails if even an empty program in this language does not work here. Call this before you
    /// report a crash as the solution's fault.
    pub fn check_toolchain(&self, runner: &Runner) -> Result<()> {
        self.language.map_or(Ok(()), |language| {
            builder::check_toolchain(language, runner)
        })
    }
}

fn with_judge_environment(launch: Launch) -> Launch {
    project::with_standard_locale(launch).env("ONLINE_JUDGE", "1")
}

fn converted_files_warning(project: &Project) -> Option<String> {
    let converted = (project.converted.iter()).filter(|path| project.named.contains(path));
    let names: Vec<String> = converted.map(|path| with_slashes(path)).collect();
    let advice =
        "as plain UTF-8, with a lower-case extension; a grader may not compile it as it is";
    (!names.is_empty()).then(|| format!("save {} {advice}", short_list(&names, 3)))
}

/// Finds the most likely program in some files, folders or zips, but does not build it.
pub fn find(
    paths: &[PathBuf],
    kata: &Kata,
    runner: &Runner,
) -> Result<(&'static Language, Project)> {
    let candidates = Candidates::find(paths, kata, runner)?;
    let chosen = candidates.most_likely_main()?;
    Ok((chosen.language, chosen.project(runner)?))
}
