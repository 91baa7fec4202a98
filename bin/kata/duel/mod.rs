//! Rates a valley solution's own strategy, by playing it through pipes.

pub mod rating;
mod referee;

use std::process::{ChildStdin, ChildStdout};

use anyhow::Result;
use game_katas::valley::Optimal;

use self::rating::Rating;
pub use self::referee::Decision;
use self::referee::{Referee, GOAL};
use crate::judge::compare::Difference;
use crate::judge::verdict::{bad_ending, telling_lines, wrong};
use crate::judge::{is_near, Judged, Verdict};
use crate::process::{Ending, Job, Launch, Limit, Limits, Run, Runner};

const NOT_FLUSHED: &str = "waits for an answer, but its question never arrived: print it as a \
    whole line, flush the output, and only then read one line";

/// Plays `games` games, or enough of them. The time limit is for each. The second value is the
/// broken rule that ended it early.
pub fn duel(
    launch: &Launch,
    seed: i64,
    games: Option<usize>,
    runner: &Runner,
    limits: Limits,
    tick: impl Fn() + Sync,
) -> Result<(Rating, Option<Judged>)> {
    let (optimal, mut rating) = (Optimal::solve(GOAL), Rating::default());
    let mut difference = None;
    let launch = launch.clone().args(["--seed", &seed.to_string()]);
    // A line of debugging for each roll adds up over thousands of games.
    let limits = Limits {
        output_mib: 256,
        ..limits
    };
    let folder = runner.folder()?;
    let job = Job::new(&launch, folder.path(), b"", limits);
    let run = runner.converse(job, &mut |stdin, stdout, on_progress| {
        let referee = Referee::new(&optimal, seed, stdout, stdin);
        let after_each = || {
            on_progress();
            tick();
        };
        difference = play(referee, games, &mut rating, after_each).err();
        // If its output has ended, it is about to say why.
        difference.as_ref().is_none_or(Difference::is_cut_short)
    })?;

    let stderr = telling_lines(&run.stderr);
    let failure = failure(&run, limits, difference).map(|judged| Judged { stderr, ..judged });
    Ok((rating, failure))
}

fn play(
    mut referee: Referee<'_, ChildStdout, ChildStdin>,
    games: Option<usize>,
    rating: &mut Rating,
    after_each: impl Fn(),
) -> Result<(), Difference> {
    loop {
        rating.add_game(&referee.game()?);
        after_each();
        if games.map_or(rating.is_sure_enough(), |games| rating.games >= games) {
            return referee.leave();
        }
        referee.play_again()?;
    }
}

fn failure(run: &Run, limits: Limits, difference: Option<Difference>) -> Option<Judged> {
    // A program that is waiting uses little processor time.
    let was_waiting = run.ending == Ending::Over(Limit::Time) && run.cpu_time < limits.time * 3 / 4;
    if was_waiting {
        let difference = difference.filter(Difference::is_cut_short);
        return Some(Judged {
            difference,
            ..Judged::new(Verdict::TimeLimit, NOT_FLUSHED)
        });
    }
    match (bad_ending(run, limits), difference) {
        (judged, None) => judged,
        (Some(judged), Some(difference)) if difference.is_cut_short() => Some(Judged {
            difference: Some(difference),
            ..judged
        }),
        // After a wrong line it was the referee that ended the program.
        (_, Some(difference)) => {
            let expected = difference.expected.as_deref().unwrap_or_default();
            let found = difference.found.as_deref().unwrap_or_default();
            let near = is_near(expected, found);
            Some(Judged {
                near,
                ..wrong("the output", difference)
            })
        }
    }
}
