//! `kata duel`: lets a solution of the dice game `valley` play against a perfect player, and
//! measures how often the solution wins.

use anyhow::{ensure, Result};

use super::args::{self, LimitFlags};
use super::kata_and_solution::{KataAndSolution, SolutionSource};
use super::output::{self, CommandOutcome};
use crate::duel::{play_duel, rating::Rating};
use crate::judge::Judgement;
use crate::process::{self, Runner};
use crate::report::{self, failure};
use crate::solution::{Builder, Cache};

#[derive(clap::Args)]
#[command(after_help = "The time limit is for each game.")]
pub struct DuelArgs {
    #[command(flatten)]
    kata_and_solution: KataAndSolution,
    /// How many games to play [default: enough for a margin of error under 0.5%]
    #[arg(long, value_name = "N", value_parser = args::parse_positive_count)]
    games: Option<usize>,
    /// The seed of the die [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
}

pub fn rate_valley_strategy(args: DuelArgs) -> Result<CommandOutcome> {
    let (kata, source) = args.kata_and_solution.find_kata_and_source(false)?;
    ensure!(
        kata.is_built_in() && kata.name == "valley",
        "only valley has a duel; try: kata duel valley YOUR_PROGRAM"
    );
    let workspace = process::set_up_workspace()?;
    let (runner, limits) = (&Runner::new(workspace.path()), args.limits.limits());
    let builder = Builder {
        runner,
        cache: Cache::open(),
        limits,
    };
    let solution = source.build(&kata, &builder)?;
    let seed = args.seed.unwrap_or_else(|| args::random_seed() % 1_000_000);
    let bar = output::progress_counter("games");
    let (rating, failure) = match &solution.launch {
        Some(launch) => play_duel(launch, seed, args.games, runner, limits, || bar.inc(1))?,
        None => (Rating::default(), Some(Judgement::not_compiled())),
    };
    drop(bar);

    let whose = match source {
        SolutionSource::Reference => "the reference",
        _ => "yours",
    };
    let mut lines = vec![report::solution_name_line(&solution)];
    match &failure {
        None => lines.extend(report::duel::rating_lines(&rating, whose, seed)),
        Some(_) if solution.launch.is_none() => {
            lines.extend(report::compile_error_lines(&solution, 50))
        }
        Some(judged) => {
            solution.check_toolchain(runner)?;
            let game = format!("Game {} of --seed {seed}", rating.games_played + 1);
            lines.push(failure::failure_headline(&game, judged));
            lines.extend(failure::failure_details(judged, 20));
        }
    }
    if args.json {
        lines = vec![report::duel::rating_as_json(
            &rating,
            seed,
            failure.as_ref(),
            &solution,
        )];
    }
    output::print(&report::join_lines(lines))?;
    Ok(match failure {
        None => CommandOutcome::Success,
        Some(_) => CommandOutcome::SolutionFailed,
    })
}
