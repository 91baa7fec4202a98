//! `kata stress`: tries a solution on random inputs until it differs from the reference, makes that
//! input small, and saves it as a case.

mod shrink;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use console::style;
use rayon::prelude::*;

use crate::cases::{write_files, Case};
use crate::generators::{generate, Choices};
use crate::judge::difference::{excerpt, Difference};
use crate::judge::verdict::{Judge, Judged, Verdict};
use crate::katas::Kata;
use crate::process::{self, Limits, Run};
use crate::solution::{self, Prepared};
use crate::{judge, output, Outcome};

/// Of a long output, this many lines up to the difference are shown, and a few after it.
const OUTPUT_LINES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: Kata,
    #[command(flatten)]
    solution: solution::Named,
    /// The same seed tries the same inputs [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "500", value_parser = crate::count)]
    runs: usize,
    #[command(flatten)]
    limits: Limits,
}

/// An input that the solution gets wrong, and how to make it again.
struct Failure {
    choices: Vec<u32>,
    game_seed: i64,
    case: Case,
    judged: Judged,
    run: Run,
}

impl Failure {
    /// Runs the solution on a generated case. `None` if it is right.
    fn of(
        judge: &Judge<'_>,
        case: Case,
        choices: Choices,
        game_seed: i64,
    ) -> Result<Option<Failure>> {
        let (judged, run) = judge.run(&case)?;
        let is_wrong = judged.verdict != Verdict::Accepted;
        Ok(is_wrong.then_some(Failure {
            choices: choices.made,
            game_seed,
            case,
            judged,
            run,
        }))
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let (kata, runs) = (args.kata, args.runs);
    let workspace = process::workspace()?;
    let solution = match args.solution.prepare(workspace.path(), args.limits)? {
        Prepared::Ready(solution) => solution,
        Prepared::CompileError(messages) => {
            output::print(&judge::compile_error(&messages))?;
            return Ok(Outcome::SolutionFailed);
        }
    };
    let judge = Judge {
        solution: &solution,
        limits: args.limits,
        exact: false,
        workspace: workspace.path(),
    };
    let seed = args
        .seed
        .unwrap_or_else(|| rand::random_range(0..1_000_000));

    let bar = output::progress(runs);
    let attempt = |run: usize| {
        bar.inc(1);
        let game_seed = Choices::random(!seed, run).below(10_000).into();
        let mut choices = Choices::random(seed, run);
        let case = generate(kata, &mut choices, game_seed)?;
        Failure::of(&judge, case, choices, game_seed)
    };
    // The first in order, not the first to finish, so that the report does not depend on timing.
    let found = (0..runs)
        .into_par_iter()
        .find_map_first(|run| Some((run, attempt(run).transpose()?)));
    drop(bar);

    let Some((run, failure)) = found else {
        output::print(&format!(
            "No difference in {runs} random inputs (--seed {seed}).\n"
        ))?;
        return Ok(Outcome::AllWell);
    };
    let failure = failure?;
    output::print(&format!(
        "Input {} of {runs} shows a difference (--seed {seed}). Making it small.\n\n",
        run + 1
    ))?;
    let mut failure = shrink::shrink(kata, &judge, failure)?;
    output::print(&describe(&failure)?)?;
    if failure.judged.verdict == Verdict::RuntimeError {
        // On our stderr, because it may hold ids and paths that differ from run to run.
        let _ = io::stderr().write_all(failure.judged.evidence.as_bytes());
    }
    output::print(&save(&mut failure.case, &args)?)?;
    Ok(Outcome::SolutionFailed)
}

/// Nothing here may vary from run to run, so there are no times.
fn describe(
    Failure {
        case, judged, run, ..
    }: &Failure,
) -> Result<String> {
    let (expected, found) = (case.answer.read()?, run.stdout()?);
    let line = Difference::first(&expected, &found, false).map_or(0, |difference| difference.line);
    let around = |text: &[u8]| {
        excerpt(
            text,
            line.saturating_sub(OUTPUT_LINES_SHOWN),
            OUTPUT_LINES_SHOWN + 3,
        )
    };

    let mut text = judge::given(case)? + &format!("  Expected output:\n{}", around(&expected));
    // A run that was stopped has printed as much as it happened to.
    if matches!(judged.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        text += &format!("  Your output:\n{}", around(&found));
    }
    text += &format!(
        "\n{}: {}\n",
        style(judged.verdict.code()).red().bold(),
        judged.reason
    );
    if judged.verdict == Verdict::WrongAnswer {
        text += &judged.evidence;
    }
    Ok(text)
}

/// The name comes from the input, so a new find never replaces an older one.
fn save(case: &mut Case, args: &Args) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    (&case.args, case.input.read()?).hash(&mut hasher);
    case.name = format!("found-{:08x}", hasher.finish() as u32);
    let folder = format!("stress-{}", args.kata.name);
    write_files(Path::new(&folder), &case.to_files())?;

    let judge = ["judge", args.kata.name, "--cases", &folder].map(String::from);
    let command =
        output::command([judge.to_vec(), args.limits.words(), args.solution.words()].concat());
    Ok(format!(
        "\nSaved as {folder}/{}.in. To try it again:\n{}\n",
        case.name,
        style(command).bold()
    ))
}
