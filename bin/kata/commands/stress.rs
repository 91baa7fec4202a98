//! `kata stress`: looks for a small random input on which a solution is wrong.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use console::style;

use super::args::{self, flag_args, LimitFlags};
use super::named::KataAndSolution;
use super::output::{self, Exit};
use crate::files;
use crate::judge::{Judge, Judgement, Verdict};
use crate::katas::Case;
use crate::process::{self, Runner};
use crate::report::{self, display, evidence, slips};
use crate::solution::{Builder, Cache};
use crate::stress::{self, Failure};

const MAX_INPUT_LINES_SHOWN: usize = 20;
/// At most this many lines of each output are shown. The shown part ends just after the first
/// difference.
const MAX_OUTPUT_LINES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    kata_and_solution: KataAndSolution,
    /// Use only the features of steps 1 to N
    #[arg(long, value_name = "N", value_parser = args::parse_count)]
    step: Option<usize>,
    /// The seed of the random inputs. The same seed gives the same inputs [default: a new seed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "500", value_parser = args::parse_count)]
    runs: usize,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: Args) -> Result<Exit> {
    let (kata, source) = &args.kata_and_solution.resolve(false)?;
    source.ensure_not_reference()?;
    let step = args.step.unwrap_or(kata.required_step_count());
    kata.step(step)?;
    let workspace = process::set_up_workspace()?;
    let (runner, limits) = (&Runner::new(workspace.path()), args.limits.limits());
    let builder = Builder {
        runner,
        cache: Cache::open(),
        limits,
    };
    let solution = &source.build(kata, &builder)?;
    output::print(&report::join_lines([report::solution_name_line(solution)]))?;
    if solution.launch.is_none() {
        output::print(&report::join_lines(report::compile_error_lines(
            solution, 50,
        )))?;
        return Ok(Exit::SolutionFailed);
    }

    let judge = Judge {
        kata,
        solution,
        runner,
        limits,
        is_exact: false,
    };
    let seed = args.seed.unwrap_or_else(|| args::random_seed() % 1_000_000);
    let runs = args.runs;
    let bar = output::progress_bar(runs);
    let found = stress::find_failing_input(&judge, step, seed, runs, || bar.inc(1))?;
    drop(bar);
    let Some((run, failure)) = found else {
        output::print(&format!(
            "No difference in {runs} random inputs (--seed {seed}).\n"
        ))?;
        return Ok(Exit::Success);
    };
    judge.check_toolchain_if_all_crashed(&[(&failure.case, failure.judged.clone())])?;

    output::print(&format!(
        "Input {run} of {runs} shows a difference (--seed {seed}). Now making that input smaller.\n\n"
    ))?;
    let mut failure = stress::shrink(&judge, failure)?;
    let mut results = [(&failure.case, failure.judged)];
    judge.find_slips(&mut results, 0)?;
    let slips = slips::explain_near_cases(&results, |_| true);
    [(_, failure.judged)] = results;
    output::print(&report::join_lines(
        [describe_failure(&failure)?, slips].concat(),
    ))?;
    // The solution's stderr may contain ids and paths that differ from run to run. So it goes to
    // our stderr, and our stdout stays the same for the same seed.
    let stderr = Judgement {
        difference: None,
        is_near: false,
        refereed_game: None,
        ..failure.judged
    };
    let _ = io::stderr()
        .write_all(report::join_lines(evidence::failure_details(&stderr, 11)).as_bytes());

    let folder = format!("stress-{}", kata.name);
    let name = save_case(failure.case, folder.as_ref())?;
    let flags = [flag_args("--cases", Some(&folder)), args.limits.to_args()].concat();
    let again = args.kata_and_solution.command_line("judge", flags);
    output::print(&format!(
        "\nSaved as {folder}/{name}.in. To try it again:\n{}\n",
        style(again).bold()
    ))?;
    Ok(Exit::SolutionFailed)
}

/// Describes the failure. The text must be the same in every run, so it shows no running times.
fn describe_failure(failure: &Failure) -> Result<Vec<String>> {
    let (case, judged) = (failure.judged.case_that_ran(&failure.case), &failure.judged);
    let difference = judged
        .difference
        .as_ref()
        .filter(|difference| !difference.is_in_a_file);
    let skip = difference.map_or(0, |it| {
        (it.line_number + 2).saturating_sub(MAX_OUTPUT_LINES_SHOWN)
    });
    let mut lines = evidence::case_input_lines(case, MAX_INPUT_LINES_SHOWN)?;
    lines.push("  Expected output:".to_string());
    let answer = case.answer.read()?;
    lines.extend(display::excerpt(&answer, skip, MAX_OUTPUT_LINES_SHOWN));
    // If we stopped the run, the length of its output depends on timing, so we do not show the
    // output.
    if matches!(judged.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        lines.push("  Your output:".to_string());
        lines.extend(display::excerpt(
            &failure.output,
            skip,
            MAX_OUTPUT_LINES_SHOWN,
        ));
    }
    let code = style(judged.verdict.abbreviation()).red().bold();
    lines.extend([String::new(), format!("{code}: {}", judged.reason)]);
    let wrong_line = Judgement {
        difference: judged.wrong_line().cloned(),
        stderr: Vec::new(),
        ..judged.clone()
    };
    lines.extend(evidence::failure_details(&wrong_line, 0));
    Ok(lines)
}

/// Saves the case, and returns its name. The name is a hash of the case, so a new case does not
/// replace a different case that was saved earlier.
fn save_case(mut case: Case, folder: &Path) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    (&case.args, case.input.read()?, case.answer.read()?).hash(&mut hasher);
    case.name = format!("found-{:08x}", hasher.finish() as u32);
    for (path, content) in case.to_files() {
        let path = folder.join(path);
        if path.exists() {
            output::save_file(&path, &content.read()?)?;
        } else {
            files::write(&path, content.read()?)?;
        }
    }
    Ok(case.name)
}
