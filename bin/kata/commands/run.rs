//! `kata run`: builds a solution for debugging, and connects it straight to the user's terminal.

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{bail, Context, Result};

use super::args::flag;
use super::keep;
use super::named::KataAndSolution;
use super::output::{self, Exit};
use crate::files::{self, listing::short_list};
use crate::katas::{Case, Kata};
use crate::process::{self, Launch, Limits, Runner};
use crate::report;
use crate::solution::{Builder, Cache, Solution};

/// At most this many lines of a compile error are shown, so that they fit on a small terminal.
const MAX_COMPILE_ERROR_LINES: usize = 22;

#[derive(clap::Args)]
#[command(after_help = "There is no time limit. Press Ctrl-C to stop the program.")]
pub struct Args {
    #[command(flatten)]
    kata_and_solution: KataAndSolution,
    /// Give `--seed N` to the program, so that it gets the same random numbers each time
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Give the program the input, the arguments and the files of this case
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    /// Look for the case of --case in your own folder of cases
    #[arg(long, value_name = "DIR", requires = "case")]
    cases: Option<PathBuf>,
    /// Build into a folder that `judge --keep` made, and do not run. The scripts in that folder use
    /// this flag
    #[arg(long, value_name = "DIR", hide = true)]
    rebuild: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (mut kata, source) = args.kata_and_solution.resolve(false)?;
    if let Some(folder) = &args.cases {
        kata.take_cases_of(Kata::in_folder(folder, false)?);
    }
    let case = args.case.as_deref().map(|name| case_named(name, &kata));
    let case = case.transpose()?;

    let workspace = process::workspace()?;
    let runner = &Runner::new(workspace.path());
    let solution = match &args.rebuild {
        Some(folder) => keep::build_in(folder, &source, &kata, Limits::USUAL)?,
        None => {
            let builder = Builder {
                runner,
                cache: Cache::open(),
                limits: Limits::USUAL,
            };
            keep::debug_build(&source, &kata, &builder)?
        }
    };
    let Some(launch) = &solution.launch else {
        let error = report::text(report::compile_error(&solution, MAX_COMPILE_ERROR_LINES));
        let _ = io::stderr().write_all(error.as_bytes());
        return Ok(Exit::SolutionFailed);
    };
    if args.rebuild.is_some() {
        return Ok(Exit::Success);
    }

    output::note(&running_note(&solution));
    let seed = flag("--seed", args.seed);
    let status = match case {
        Some(case) => run_case(launch, case, &seed, runner)?,
        None => wait_for(command(launch).args(seed))?,
    };
    if status.success() {
        return Ok(Exit::Success);
    }
    output::note(&match status.code() {
        Some(code) => format!("the program failed with exit code {code}"),
        None => format!("the program was killed by {status}"),
    });
    Ok(Exit::SolutionFailed)
}

/// Finds the case with this name. If there is none, finds the only case whose name contains `name`.
fn case_named<'a>(name: &str, kata: &'a Kata) -> Result<&'a Case> {
    let name = name.trim_end_matches(".in");
    if let Some(case) = kata.cases.iter().find(|case| case.name == name) {
        return Ok(case);
    }
    let similar = Vec::from_iter(kata.cases.iter().filter(|case| case.name.contains(name)));
    let list =
        |cases: Vec<&Case>| short_list(&Vec::from_iter(cases.iter().map(|it| it.name.clone())), 5);
    match similar[..] {
        [case] => Ok(case),
        [] => bail!(
            "there is no case {name}; the cases are {}",
            list(kata.cases.iter().collect())
        ),
        _ => bail!(
            "several cases have {name} in their names: {}; name one",
            list(similar)
        ),
    }
}

fn running_note(solution: &Solution) -> String {
    let mut line = format!("running {} ({})", solution.name, solution.how);
    if !solution.others.is_empty() {
        line += &format!(", and not {}", short_list(&solution.others, 3));
    }
    line
}

/// The case runs in a new folder, so it cannot change the user's own saves.
fn run_case(launch: &Launch, case: &Case, seed: &[String], runner: &Runner) -> Result<ExitStatus> {
    let args = if case.args.is_empty() {
        seed
    } else {
        &case.args
    };
    if !seed.is_empty() && args != seed {
        output::note("the case has arguments of its own, so --seed changes nothing");
    }
    let folder = runner.folder()?;
    files::write_all(folder.path(), &case.before)?;
    let mut input = tempfile::tempfile_in(&runner.workspace)?;
    input.write_all(&case.input.read()?)?;
    input.rewind()?;
    wait_for(command(launch).args(args).stdin(input).current_dir(&folder))
}

fn command(launch: &Launch) -> Command {
    let mut command = Command::new(&launch.program);
    command.args(&launch.args).envs(launch.env.clone());
    command
}

fn wait_for(command: &mut Command) -> Result<ExitStatus> {
    // The program inherits our stack limit. We set the limit that the judge uses, so that the
    // program behaves the same here.
    #[cfg(unix)]
    {
        use rustix::process::{getrlimit, setrlimit, Resource};
        let mut stack = getrlimit(Resource::Stack);
        stack.current = Some((Limits::USUAL.stack_bytes()).min(stack.maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(Resource::Stack, stack);
    }
    let program = Path::new(command.get_program()).display().to_string();
    command
        .status()
        .with_context(|| format!("cannot start {program}"))
}
