//! Joins a student's program into one file, the *bundle*, and tests that file.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};

use super::join::join_files;
use super::join::request::JoinRequest;
use super::join::seed::SEED_CONSTANT;
use super::sample::BundleComparison;
use super::size_limit::{shrink_to_size, Bundle};
use crate::files::listing::{self, with_slashes};
use crate::katas::Kata;
use crate::process::Launch;
use crate::solution::languages::{Language, RUST};
use crate::solution::project::{Profile, Project};
use crate::solution::signature::{is_a_bundle, sign};
use crate::solution::{self, find_compiler_or_interpreter, Builder, Solution};

pub struct BundleOptions<'a> {
    /// The new value for the program's constant `DEFAULT_SEED`, the seed of its random numbers.
    pub seed: Option<i64>,
    pub max_bytes: usize,
    /// The path where the bundle will be saved, if we know that path.
    pub output_path: Option<&'a Path>,
}

/// Joins the student's files into one file, and makes that file smaller if it is too large. Then
/// checks that the one file prints the same output as the original program.
pub fn bundle_student_program(
    paths: &[PathBuf],
    kata: &Kata,
    options: &BundleOptions<'_>,
    builder: &Builder<'_>,
) -> Result<Bundle> {
    let runner = builder.runner;
    let (language, project) = solution::find_project(paths, kata, runner)?;
    let mut notes = Vec::from_iter(check_output_path(options.output_path, language, &project)?);
    let build_in_empty_folder =
        |code: &str| build_in_empty_folder(code, language, &project, builder);

    let tool = find_compiler_or_interpreter(language, runner);
    let joined = join_files(
        language,
        &JoinRequest {
            project: &project,
            seed: options.seed,
            output_path: options.output_path,
            compiler_path: tool.as_deref().ok(),
            runner,
            compiles_alone: &|code| build_in_empty_folder(code).is_ok_and(|it| it.launch.is_some()),
        },
    )?;
    notes.extend(joined.notes);
    let text = sign(&joined.text, language.line_comment);
    ensure!(
        text.len() <= options.max_bytes || language.name == RUST.name,
        "the bundle has {} bytes, over the limit of {}, and only Rust can be made smaller; see \
        --max-size",
        text.len(),
        options.max_bytes
    );
    let fitted = shrink_to_size(text, options.max_bytes)?;
    notes.extend(fitted.notes);
    if options.seed.is_some() && !joined.has_new_seed {
        notes.push(format!(
            "your program has no {SEED_CONSTANT}, so --seed changes nothing"
        ));
    }

    if let Err(error) = tool {
        notes.push(format!("the bundle was not tested: {error}"));
    } else {
        let program = Solution::build(language, &project, builder, Profile::Release)?;
        let program = launch_or_compile_error(&program, "your program does not compile")?;
        let bundle = build_in_empty_folder(&fitted.text)?;
        let bundle =
            launch_or_compile_error(&bundle, "your files do not compile when they are one file")?;
        let comparison = BundleComparison {
            kata,
            program_command: program,
            bundle_command: bundle,
            new_seed: options.seed.filter(|_| joined.has_new_seed),
            runner,
        };
        notes.extend(comparison.compare_on_sample()?);
    }
    Ok(Bundle { notes, ..fitted })
}

/// Fails if saving the bundle at `output` would overwrite the student's main source file. Returns a
/// note if `output` has the extension of another language, such as `.py` for a C program.
fn check_output_path(
    output: Option<&Path>,
    language: &Language,
    project: &Project,
) -> Result<Option<String>> {
    let Some(output) = output else {
        return Ok(None);
    };
    let extension = language.extensions[0];
    let is_the_main_file = listing::normalize(output)? == project.base.join(&project.main);
    ensure!(
        !is_the_main_file || is_a_bundle(project.text(&project.main)),
        "{} is your own source file; write the bundle to another file, such as submit.{extension}",
        with_slashes(output)
    );
    let other = Language::from_path(output).filter(|other| other.name != language.name);
    Ok(other.map(|_| {
        let name = language.name;
        format!("your program is in {name}, so the bundle's name should end in .{extension}")
    }))
}

/// Builds `code` as a whole program in a new, empty folder. There the code cannot use the student's
/// other files.
fn build_in_empty_folder(
    code: &str,
    language: &'static Language,
    original: &Project,
    builder: &Builder<'_>,
) -> Result<Solution> {
    let main = Path::new("bundle").with_extension(listing::extension(&original.main));
    let project = Project {
        base: builder.runner.create_temp_folder()?.keep(),
        files: [(main.clone(), code.into())].into(),
        main,
        ..Project::default()
    };
    project.copy_to(&project.base)?;
    Solution::build(language, &project, builder, Profile::Release)
}

/// Returns the command that starts the solution. If the solution does not compile, fails with
/// `message` and the compiler's first error.
fn launch_or_compile_error<'a>(solution: &'a Solution, message: &str) -> Result<&'a Launch> {
    if let Some(launch) = &solution.launch {
        return Ok(launch);
    }
    let lines = || solution.messages.lines();
    let error_words = [
        "error",
        "Error",
        "undefined reference",
        "multiple definition",
    ];
    let error = lines().find(|line| error_words.iter().any(|word| line.contains(word)));
    let error = error.or(lines().next()).unwrap_or_default();
    bail!("{message}, so no bundle was written: {}", error.trim())
}
