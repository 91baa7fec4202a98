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
use crate::process::{Ending, Job, Limit, Limits, Run};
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

/// A program that fails in a duel starts again with another seed, at most this many times.
const MAX_DUEL_STARTS: i64 = 20;

/// How well a program's computer player plays.
pub enum Strength {
    /// The computer's chance of beating a perfect player, from 0 to 1.
    WinChance(f64),
    /// Too few games could be finished. The `Judgement` says how the program failed.
    Unknown(Box<Judgement>),
}

impl Strength {
    /// Returns `None` if the kata is not valley, or if a required case has not passed.
    pub fn if_all_passed(
        judge: &Judge<'_>,
        results: &[CaseResult<'_>],
    ) -> Result<Option<Strength>> {
        let passed = |name: &str| results.iter().any(|it| it.case.name == name && it.passed());
        let mut required = judge.kata.cases.iter().filter(|case| !case.is_extra());
        let passes_every_step = judge.kata.settings.own_strategy
            && required.all(|case| passed(&case.name))
            && results.iter().all(|it| it.passed() || it.case.is_extra());
        if !passes_every_step {
            return Ok(None);
        }
        let usual = Strength::WinChance(rating::HOLD_AT_20_WIN_CHANCE);
        Ok(Strength::of_own_strategy(judge, results)?.or(Some(usual)))
    }

    /// Returns `None` if the computer always used the statement's strategy in `results`.
    pub fn of_own_strategy(
        judge: &Judge<'_>,
        results: &[CaseResult<'_>],
    ) -> Result<Option<Strength>> {
        if results.iter().all(|it| it.judged.refereed_game.is_none()) {
            return Ok(None);
        }
        let mut duel = Duel::new(*judge);
        let mut first_failure = None;
        for seed in RATING_SEED..RATING_SEED + MAX_DUEL_STARTS {
            let Some(failure) = duel.play(seed, None, || {})? else {
                return Ok(Some(Strength::WinChance(duel.rating.win_chance())));
            };
            // A rare crash does not hide the strategy, but waiting for 20 time-outs is too slow.
            let timed_out = failure.hit_time_or_output_limit();
            first_failure.get_or_insert(failure);
            if timed_out {
                break;
            }
        }
        Ok(first_failure.map(|failure| Strength::Unknown(Box::new(failure))))
    }

    pub fn win_chance(&self) -> Option<f64> {
        match self {
            Strength::WinChance(chance) => Some(*chance),
            Strength::Unknown(_) => None,
        }
    }

    pub fn is_strong(&self) -> bool {
        self.win_chance() >= Some(MIN_STRONG_WIN_CHANCE)
    }
}

/// The games of one program against a perfect player.
pub struct Duel<'a> {
    judge: Judge<'a>,
    optimal: Optimal,
    /// The estimate from all the games so far.
    pub rating: Rating,
}

impl<'a> Duel<'a> {
    pub fn new(judge: Judge<'a>) -> Duel<'a> {
        Duel {
            judge,
            optimal: Optimal::solve(GOAL),
            rating: Rating::default(),
        }
    }

    /// Plays until there are `games` games. If `games` is `None`, plays until the rating is precise
    /// enough. Each game gets the full time limit. If the program fails, returns the failure.
    pub fn play(
        &mut self,
        seed: i64,
        games: Option<usize>,
        show_progress: impl Fn() + Sync,
    ) -> Result<Option<Judgement>> {
        let Judge {
            solution,
            runner,
            limits,
            ..
        } = self.judge;
        let Some(launch) = &solution.launch else {
            return Ok(Some(Judgement::not_compiled()));
        };
        let (optimal, rating) = (&self.optimal, &mut self.rating);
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
            let mut table = DuelTable::new(optimal, stdout, stdin, &mut on_game_finished);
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
        Ok(find_failure(&run, limits, difference).map(|judged| Judgement { stderr, ..judged }))
    }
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
