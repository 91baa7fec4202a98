//! Measures how well the computer player of a student's valley program plays. In a **duel**, `kata`
//! runs the program and takes the role of the human player, through the program's stdin and stdout.
//! `kata` always makes the best possible choice.

pub mod rating;
mod table;

use anyhow::Result;
use game_katas::valley::Optimal;

use self::rating::Rating;
pub use self::table::Decision;
use self::table::{DuelTable, GameRecord};
use crate::judge::compare::Difference;
use crate::judge::verdict::{useful_stderr_lines, verdict_for_bad_ending, wrong_answer};
use crate::judge::{CaseResult, Judge, Judgement, Verdict};
use crate::process::{Ending, Job, Launch, Limit, Limits, Run, Runner};
use crate::referee::{self, GOAL};

/// A strategy is called strong if its chance of beating a perfect player is at least this high.
/// Otherwise it is called weak.
pub const MIN_STRONG_WIN_CHANCE: f64 = 0.45;
/// The seed for the die when we measure how well a program plays. `kata judge` and `kata grade`
/// both use this seed, so that they report the same chance of winning.
pub const RATING_SEED: i64 = 1;

const NOT_FLUSHED_MESSAGE: &str =
    "waits for an answer, but its question never arrived: print it as a \
    whole line, flush the output, and only then read one line";

/// How well a program's computer player plays. This is measured only if the program passed the
/// cases for every part of the task.
pub enum Strength {
    /// The computer's chance of beating a perfect player, from 0 to 1.
    WinChance(f64),
    /// The games against the perfect player could not be finished. The `Judgement` says how the
    /// program failed.
    Unknown(Box<Judgement>),
}

impl Strength {
    /// Measures how well the program's computer player plays. Returns `None` if the kata does not
    /// let students choose a strategy (only valley does), or if a required case has not passed.
    pub fn measure(judge: &Judge<'_>, results: &[CaseResult<'_>]) -> Result<Option<Strength>> {
        let passed = |name: &str| results.iter().any(|it| it.0.name == name && it.1.passed());
        let mut required = judge.kata.cases.iter().filter(|case| !case.is_extra());
        let passes_every_step = judge.kata.settings.own_strategy
            && required.all(|case| passed(&case.name))
            && results.iter().all(|it| it.1.passed() || it.0.is_extra());
        let Some(launch) = judge.solution.launch.as_ref().filter(|_| passes_every_step) else {
            return Ok(None);
        };
        // A result has a `refereed_game` only if the computer used its own strategy in that case.
        // If no result has one, the computer uses the task's strategy: it ends its turn at 20
        // points or more. We already know how often that strategy wins, so we do not need to play.
        if results.iter().all(|it| it.1.refereed_game.is_none()) {
            return Ok(Some(Strength::WinChance(rating::HOLD_AT_20_WIN_CHANCE)));
        }
        let (rating, failure) =
            play_duel(launch, RATING_SEED, None, judge.runner, judge.limits, || {})?;
        Ok(Some(match failure {
            None => Strength::WinChance(rating.win_chance()),
            Some(failure) => Strength::Unknown(Box::new(failure)),
        }))
    }

    pub fn win_chance(&self) -> Option<f64> {
        match self {
            Strength::WinChance(chance) => Some(*chance),
            Strength::Unknown(_) => None,
        }
    }

    pub fn is_weak(&self) -> bool {
        self.win_chance()
            .is_some_and(|it| it < MIN_STRONG_WIN_CHANCE)
    }
}

/// Plays `games` games against the program, as a perfect player. If `games` is `None`, plays until
/// the estimate of the program's chance of winning is precise enough. Each game gets the full time
/// limit. Returns the estimate. If the program failed, also returns the failure.
pub fn play_duel(
    launch: &Launch,
    seed: i64,
    games: Option<usize>,
    runner: &Runner,
    limits: Limits,
    show_progress: impl Fn() + Sync,
) -> Result<(Rating, Option<Judgement>)> {
    let (optimal, mut rating) = (Optimal::solve(GOAL), Rating::default());
    let mut difference = None;
    let launch = launch.clone().args(["--seed", &seed.to_string()]);
    // A program may print a debug line for each roll. Over thousands of games that is a lot of
    // output, so the limit is higher here.
    let limits = Limits {
        output_mib: 256,
        ..limits
    };
    let folder = runner.create_temp_folder()?;
    let job = Job::new(&launch, folder.path(), b"", limits);
    let run = runner.run_interactive(job, &mut |stdin, stdout, on_progress| {
        let mut on_game_finished = |game: &GameRecord| {
            rating.add_game(game);
            on_progress();
            show_progress();
            !games.map_or(rating.is_precise_enough(), |games| {
                rating.games_played >= games
            })
        };
        let mut table = DuelTable::new(&optimal, stdout, stdin, &mut on_game_finished);
        let played = referee::play_games(&mut table, seed);
        difference = played.and_then(|()| table.expect_end_of_output()).err();
        // This closure returns true to wait until the program exits, or false to kill it. We kill
        // it after a wrong line. If the output only ended too early, we wait, because the program's
        // exit code and stderr may show why.
        difference
            .as_ref()
            .is_none_or(Difference::output_ends_early)
    })?;

    let stderr = useful_stderr_lines(&run.stderr);
    let failure =
        find_failure(&run, limits, difference).map(|judged| Judgement { stderr, ..judged });
    Ok((rating, failure))
}

fn find_failure(run: &Run, limits: Limits, difference: Option<Difference>) -> Option<Judgement> {
    // If the program timed out but used little CPU time, it was waiting for our answer. That
    // usually means that it did not flush its output, so we never received its question.
    let was_waiting =
        run.ending == Ending::OverLimit(Limit::Time) && run.cpu_time < limits.time * 3 / 4;
    if was_waiting {
        let difference = difference.filter(Difference::output_ends_early);
        return Some(Judgement {
            difference,
            ..Judgement::new(Verdict::TimeLimit, NOT_FLUSHED_MESSAGE)
        });
    }
    match (verdict_for_bad_ending(run, limits), difference) {
        (judged, None) => judged,
        (Some(judged), Some(difference)) if difference.output_ends_early() => Some(Judgement {
            difference: Some(difference),
            ..judged
        }),
        // After a wrong line, we stopped the program ourselves. So the wrong line is the failure,
        // and the way that the program ended does not matter.
        (_, Some(difference)) => Some(wrong_answer("the output", difference)),
    }
}
