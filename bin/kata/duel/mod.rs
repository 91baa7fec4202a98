//! Rates the strategy of a valley solution. In a **duel**, this tool plays the human's side
//! perfectly against the running solution, through its stdin and stdout.

pub mod rating;
mod table;

use anyhow::Result;
use game_katas::valley::Optimal;

use self::rating::Rating;
pub use self::table::Decision;
use self::table::{DuelTable, Game};
use crate::judge::compare::Difference;
use crate::judge::verdict::{useful_stderr_lines, verdict_for_bad_ending, wrong_answer};
use crate::judge::{CaseResult, Judge, Judgement, Verdict};
use crate::process::{Ending, Job, Launch, Limit, Limits, Run, Runner};
use crate::referee::{self, GOAL};

/// A strategy that wins less often than this against perfect play is weak.
pub const MIN_STRONG_WIN_CHANCE: f64 = 0.45;
/// `kata judge` and `kata grade` both use this seed for the duel, so that they give the same
/// rating.
pub const RATING_SEED: i64 = 1;

const NOT_FLUSHED_MESSAGE: &str =
    "waits for an answer, but its question never arrived: print it as a \
    whole line, flush the output, and only then read one line";

/// The strength of a program's computer player. It is measured only if the program passed every
/// step.
pub enum Strength {
    /// The computer's chance of beating perfect play, from 0 to 1.
    WinChance(f64),
    /// The duel could not be finished, because of this failure.
    Unknown(Box<Judgement>),
}

impl Strength {
    /// Measures the strength. Returns `None` unless the kata is valley and the results show that
    /// every step passes.
    pub fn measure(judge: &Judge<'_>, results: &[CaseResult<'_>]) -> Result<Option<Strength>> {
        let passed = |name: &str| results.iter().any(|it| it.0.name == name && it.1.passed());
        let mut required = judge.kata.cases.iter().filter(|case| !case.is_extra());
        let passes_every_step = judge.kata.settings.own_strategy
            && required.all(|case| passed(&case.name))
            && results.iter().all(|it| it.1.passed() || it.0.is_extra());
        let Some(launch) = judge.solution.launch.as_ref().filter(|_| passes_every_step) else {
            return Ok(None);
        };
        // `refereed_game` is set only if the computer has its own strategy. If it is never set, the
        // computer uses the standard strategy, "hold at 20". We already know how often that
        // strategy wins, so no duel is needed.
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

/// Plays `games` games. If `games` is `None`, plays until the rating is precise enough. The time
/// limit is for each game. Returns the rating, and the failure that ended the duel early, if there
/// was one.
pub fn play_duel(
    launch: &Launch,
    seed: i64,
    games: Option<usize>,
    runner: &Runner,
    limits: Limits,
    tick: impl Fn() + Sync,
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
    let folder = runner.folder()?;
    let job = Job::new(&launch, folder.path(), b"", limits);
    let run = runner.run_interactive(job, &mut |stdin, stdout, on_progress| {
        let mut after_game = |game: &Game| {
            rating.add_game(game);
            on_progress();
            tick();
            !games.map_or(rating.is_precise_enough(), |games| rating.games >= games)
        };
        let mut table = DuelTable::new(&optimal, stdout, stdin, &mut after_game);
        let played = referee::play(&mut table, seed);
        difference = played.and_then(|()| table.expect_the_end()).err();
        // Returns whether to wait for the program to exit. If the output ended too early, we wait,
        // because the program's exit code and stderr may show why.
        difference.as_ref().is_none_or(Difference::is_cut_short)
    })?;

    let stderr = useful_stderr_lines(&run.stderr);
    let failure =
        find_failure(&run, limits, difference).map(|judged| Judgement { stderr, ..judged });
    Ok((rating, failure))
}

fn find_failure(run: &Run, limits: Limits, difference: Option<Difference>) -> Option<Judgement> {
    // A program that is waiting uses little processor time.
    let was_waiting = run.ending == Ending::Over(Limit::Time) && run.cpu_time < limits.time * 3 / 4;
    if was_waiting {
        let difference = difference.filter(Difference::is_cut_short);
        return Some(Judgement {
            difference,
            ..Judgement::new(Verdict::TimeLimit, NOT_FLUSHED_MESSAGE)
        });
    }
    match (verdict_for_bad_ending(run, limits), difference) {
        (judged, None) => judged,
        (Some(judged), Some(difference)) if difference.is_cut_short() => Some(Judgement {
            difference: Some(difference),
            ..judged
        }),
        // After a wrong line, we stopped the program ourselves. So the wrong line is the failure,
        // and the way that the program ended does not matter.
        (_, Some(difference)) => Some(wrong_answer("the output", difference)),
    }
}
