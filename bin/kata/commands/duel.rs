//! `kata duel`.

use anyhow::{ensure, Result};
use console::style;
use game_katas::valley::{Chances, Position};
use serde_json::json;

use super::args::{self, Ending, LimitFlags, Named};
use super::output;
use crate::duel::rating::{Rating, HOLD_AT_20, PERFECT_PLAY};
use crate::duel::{duel, Decision};
use crate::judge::{Judged, Verdict};
use crate::process::{self, Runner};
use crate::report::{self, evidence};
use crate::solution::{Builder, Cache};

#[derive(clap::Args)]
#[command(after_help = "The time limit is for each game.")]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// How many games to play [default: enough to be within half a point]
    #[arg(long, value_name = "N", value_parser = args::count)]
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

pub fn run(args: Args) -> Result<Ending> {
    let (kata, source) = args.named.resolve(false)?;
    ensure!(kata.typed == "valley", "only valley has a duel");
    let workspace = process::workspace()?;
    let (runner, limits) = (&Runner::new(workspace.path()), args.limits.limits());
    let solution = source.build(
        &kata,
        &Builder {
            runner,
            cache: Cache::open(),
            limits,
        },
    )?;
    let seed = args.seed.unwrap_or_else(|| args::new_seed() % 1_000_000);
    let bar = output::counter("games");
    let (rating, failure) = match &solution.launch {
        Some(launch) => duel(launch, seed, args.games, runner, limits, || bar.inc(1))?,
        None => (
            Rating::default(),
            Some(Judged::new(Verdict::CompileError, "does not compile")),
        ),
    };
    drop(bar);

    let mut lines = vec![report::judged_line(&solution)];
    let Some(judged) = failure else {
        lines.extend(describe(&rating, seed));
        let costliest: Vec<_> = rating.costliest.iter().map(decision_as_json).collect();
        let json = json!({ "win_chance": rating.win_chance(), "margin": rating.margin(), "games": rating.games, "seed": seed, "costliest": costliest });
        output::print(&report::text(if args.json {
            vec![json.to_string()]
        } else {
            lines
        }))?;
        return Ok(Ending::AllWell);
    };

    if judged.verdict == Verdict::CompileError {
        lines.extend(report::compile_error(&solution, 50));
    } else {
        solution.check_toolchain(runner)?;
        lines.push(evidence::headline(
            &format!("Game {} of --seed {seed}", rating.games + 1),
            &judged,
        ));
        lines.extend(evidence::of(&judged, 20));
    }
    let json = json!({
        "win_chance": null, "margin": null, "games": rating.games, "seed": seed,
        "verdict": judged.verdict.code(), "message": evidence::gist(&judged),
        "compiler_messages": solution.messages,
    });
    output::print(&report::text(if args.json {
        vec![json.to_string()]
    } else {
        lines
    }))?;
    Ok(Ending::SolutionFailed)
}

fn describe(rating: &Rating, seed: i64) -> Vec<String> {
    let percent = |chance: f64| format!("{:.2}%", 100.0 * chance);
    let yours = format!(
        "  yours         {:>6} ± {:.2}",
        percent(rating.win_chance()),
        100.0 * rating.margin()
    );
    let mut lines = vec![
        format!(
            "It kept every rule in {} games (--seed {seed}).",
            rating.games
        ),
        "\nThe chance of beating perfect play, moving first:".to_string(),
        style(yours).bold().to_string(),
        format!("  hold at 20    {}", percent(HOLD_AT_20)),
        format!("  perfect play  {}", percent(PERFECT_PLAY)),
        String::from(match rating.costliest[..] {
            [] => "\nEvery decision was the best one.",
            _ => "\nIts costliest decisions:",
        }),
    ];
    for decision in &rating.costliest {
        let Position {
            score,
            opponent,
            turn_total,
        } = decision.position;
        let (roll, hold) = (
            percent(decision.chances.roll),
            percent(decision.chances.hold),
        );
        let did = if decision.rolled { "rolled" } else { "held" };
        lines.push(format!("  At {score} to {opponent}, it {did} on {turn_total}. Rolling wins {roll}, holding {hold}."));
    }
    lines
}

fn decision_as_json(decision: &Decision) -> serde_json::Value {
    let Position {
        score,
        opponent,
        turn_total,
    } = decision.position;
    let (Chances { roll, hold }, rolled) = (decision.chances, decision.rolled);
    json!({ "score": score, "opponent": opponent, "turn_total": turn_total, "rolled": rolled, "roll": roll, "hold": hold })
}
