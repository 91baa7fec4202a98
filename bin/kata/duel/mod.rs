//! Rates a valley solution's own strategy, by playing it through pipes.

pub mod rating;
mod referee;

use anyhow::{Context, Result};
use game_katas::valley::Optimal;

use self::rating::Rating;
pub use self::referee::Decision;
use self::referee::{Referee, GOAL};
use crate::judge::verdict::{bad_ending, telling_lines, wrong};
use crate::judge::{is_near, Judged, Verdict};
use crate::process::{Job, Launch, Limits, Runner};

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
    let mut checked = None;
    let launch = launch.clone().args(["--seed", &seed.to_string()]);
    // A line of debugging for each roll adds up over thousands of games.
    let limits = Limits {
        output_mib: 256,
        ..limits
    };
    let folder = runner.folder()?;
    let run = runner.converse(
        Job::new(&launch, folder.path(), b"", limits),
        &mut |stdin, stdout, progress| {
            let mut play = |mut referee: Referee<'_, _, _>| loop {
                rating.add_game(&referee.game()?);
                progress();
                tick();
                if games.map_or(rating.is_sure_enough(), |games| rating.games >= games) {
                    return referee.leave();
                }
                referee.play_again()?;
            };
            let result = checked.insert(play(Referee::new(&optimal, seed, stdout, stdin)));
            // If its output has ended, it is about to say why.
            result
                .as_ref()
                .err()
                .is_none_or(|difference| difference.is_cut_short())
        },
    )?;

    let difference = checked.context("the duel did not start")?.err();
    let failure = match (bad_ending(&run, limits), difference) {
        // A program that is waiting uses little processor time.
        (Some(judged), difference)
            if judged.verdict == Verdict::TimeLimit && run.cpu_time < limits.time * 3 / 4 =>
        {
            let difference = difference.filter(|it| it.is_cut_short());
            Some(Judged {
                difference,
                ..Judged::new(Verdict::TimeLimit, NOT_FLUSHED)
            })
        }
        (Some(judged), None) => Some(judged),
        (Some(judged), Some(difference)) if difference.is_cut_short() => Some(Judged {
            difference: Some(difference),
            ..judged
        }),
        (_, Some(difference)) => {
            let [expected, found] = [&difference.expected, &difference.found]
                .map(|line| line.clone().unwrap_or_default());
            Some(Judged {
                near: is_near(&expected, &found),
                ..wrong("the output", difference)
            })
        }
        (None, None) => None,
    };
    let stderr = telling_lines(&run.stderr);
    Ok((rating, failure.map(|judged| Judged { stderr, ..judged })))
}
