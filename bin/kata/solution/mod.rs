//! Finds a student's program among their files and builds it.
//!
//! The work has four stages, and each stage has a module. `find` lists the files. `candidates`
//! chooses the *main file*, in which the program starts. `gather` reads the files that the main
//! file needs. `builder` builds those files, with the functions in `languages`.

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

pub use self::builder::{find_compiler_or_interpreter, Builder};
pub use self::cache::Cache;
use self::candidates::{Candidate, Candidates};
use self::languages::{features, Language};
use self::project::{Profile, Project};
use crate::files::listing::{self, with_slashes};
use crate::katas::Kata;
use crate::process::{Launch, Runner};

/// A student's program, after `kata` has found it and has tried to build it.
#[derive(Default)]
pub struct Solution {
    /// The name that reports show, such as `src/main.c`.
    pub name: String,
    /// The other programs that we found in the student's files, but did not choose.
    pub other_programs: Vec<String>,
    /// How the solution was built, such as `C, cc -O2`.
    pub build_description: String,
    /// The compiler's errors or warnings.
    pub messages: String,
    /// A note that the compiler may be too old, if that seems to be why the code does not compile.
    pub old_compiler: Option<String>,
    /// A warning about files that an online judge may reject, such as a file that is saved as
    /// UTF-16.
    pub file_format_warning: Option<String>,
    /// The command that starts the program. `None` if the program does not compile.
    pub launch: Option<Launch>,
    /// The absolute path of every file that the build read, or looked for and did not find.
    pub input_files: BTreeSet<PathBuf>,
    /// The source files that we gave to the compiler of C, C++ or Java. The main file is first.
    pub chosen_sources: Vec<PathBuf>,
    /// The program's language. `None` if the user gave an executable file or a command.
    pub language: Option<&'static Language>,
    /// If the cache could not keep the built program, this field keeps its folder on the disk.
    _temporary_build: Option<TempDir>,
}

impl Solution {
    pub fn from_command(program: &str, args: &[String]) -> Result<Solution> {
        let name = format!("{program} {}", args.join(" ")).trim_end().into();
        let launch = command::launch_for_command(program, args)?;
        Ok(Solution::without_a_build(name, "a command", launch))
    }

    /// Finds and builds the program in `paths`, which are files, folders or zips.
    pub fn from_paths(
        paths: &[PathBuf],
        kata: &Kata,
        builder: &Builder<'_>,
        profile: Profile,
    ) -> Result<Solution> {
        if let [file] = paths {
            let is_known =
                Language::from_path(file).is_some() || find::is_a_zip_or_project_file(file);
            if file.is_file() && !is_known {
                let launch = command::launch_for_executable(file)?;
                let name = with_slashes(file);
                return Ok(Solution::without_a_build(name, "an executable", launch));
            }
        }
        let candidates = Candidates::find(paths, kata, builder.runner)?;
        let chosen = candidates.most_likely_main()?;
        let project = chosen.project(builder.runner)?;
        let mut solution = Solution::build(chosen.language, &project, builder, profile)?;
        solution.record_other_programs(chosen, &candidates);
        solution.input_files.extend(candidates.zips);
        Ok(solution)
    }

    pub fn build(
        language: &'static Language,
        project: &Project,
        builder: &Builder<'_>,
        profile: Profile,
    ) -> Result<Solution> {
        let mut solution = builder.build(language, project, profile)?;
        if solution.launch.is_none() {
            solution.explain_compile_error(builder.runner)?;
        }
        Ok(solution)
    }

    fn without_a_build(name: String, how: &str, launch: Launch) -> Solution {
        Solution {
            name,
            build_description: how.to_string(),
            launch: Some(with_judge_environment(launch)),
            ..Solution::default()
        }
    }

    pub fn record_other_programs(&mut self, chosen: &Candidate, candidates: &Candidates) {
        self.other_programs = candidates.other_program_names(chosen);
        if !self.other_programs.is_empty() {
            // With several programs, `main.py` alone could mean `new/main.py` or `old/main.py`.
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

    /// Returns a note if `error` shows that the installed compiler lacks a feature that the code
    /// uses.
    pub fn old_compiler_note(&self, error: &str, runner: &Runner) -> Option<String> {
        let language = self.language?;
        let tool = find_compiler_or_interpreter(language, runner).ok()?;
        let version = || builder::ask_tool_version(&tool, runner);
        features::missing_feature_note(&listing::stem(&tool), language.new_features, error, version)
    }

    /// Call this before you blame the solution for a crash. It returns an error if the compiler or
    /// interpreter is broken.
    pub fn check_toolchain(&self, runner: &Runner) -> Result<()> {
        self.language.map_or(Ok(()), |language| {
            builder::check_toolchain(language, runner)
        })
    }
}

/// Many online judges set `ONLINE_JUDGE`, so a program can use it to turn off its debug output.
fn with_judge_environment(launch: Launch) -> Launch {
    project::with_standard_locale(launch).env("ONLINE_JUDGE", "1")
}

/// Finds the program as [`Solution::from_paths`] does, but does not build it.
pub fn find_project(
    paths: &[PathBuf],
    kata: &Kata,
    runner: &Runner,
) -> Result<(&'static Language, Project)> {
    let candidates = Candidates::find(paths, kata, runner)?;
    let chosen = candidates.most_likely_main()?;
    Ok((chosen.language, chosen.project(runner)?))
}
