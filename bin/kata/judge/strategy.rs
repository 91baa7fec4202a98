//! Judges a case of valley for a program whose computer player has its own strategy.
//!
//! Such a program plays a different game from the one in the case's answer, so the case's input no
//! longer fits. Also, the case's seed was chosen to reach some edge cases of the rules, such as a
//! score of exactly 100, and the different game may miss them. So the program plays new games, in
//! which the human gives the same kinds of answers, until it has reached the same edge cases. The
//! referee (`referee.rs`) checks each game.

use anyhow::Result;

use super::replay::{replay, EdgeCase, Replay};
use super::results::Judgement;
use crate::files::Content;
use crate::generators::Choices;
use crate::katas::Case;

/// The program is run at most this many times for one case. A limit is needed because some
/// strategies never reach some edge cases. For example, a computer player that always rolls again
/// almost never wins.
const MAX_RUNS_PER_CASE: usize = 60;
/// The human starts with this many random answers, which is enough for a few games.
const RANDOM_ANSWER_COUNT: usize = 200;
/// After the random answers, the human answers `n` this many times. Each `n` to `Roll again?` adds
/// at least 2 points to the human's score, so that is enough to end any game.
const FINAL_NO_ANSWER_COUNT: usize = 52;

/// A function that receives a program's output, and returns the case whose answer the output must
/// match.
pub type ExpectedCaseFn<'a> = &'a mut dyn FnMut(&[u8]) -> Case;
/// The result of a run, and the output of that run.
type RunResult = (Judgement, Vec<u8>);
/// A function that runs the program on a case.
type RunProgramFn<'a> = &'a dyn Fn(&Case, ExpectedCaseFn<'_>) -> Result<RunResult>;

/// Judges the case with the referee. Returns `None` if the computer player always followed the
/// strategy in the task's text, or if the referee cannot play this case. The normal comparison with
/// the case's answer then decides.
pub fn judge_with_referee(
    case: &Case,
    output: &[u8],
    play: RunProgramFn<'_>,
) -> Result<Option<RunResult>> {
    let input = case.input.text()?;
    let Some(seed) = seed_of_a_plain_game(case, &input) else {
        return Ok(None);
    };
    if !replay(seed, &input, &String::from_utf8_lossy(output)).has_own_strategy {
        return Ok(None);
    }

    let wanted = replay(seed, &input, &case.answer.text()?).edge_cases;
    let is_another_game = |it: &EdgeCase| matches!(it, EdgeCase::AnotherGameAfterAWinOf(_));
    let is_one_game = !wanted.iter().any(is_another_game);
    let mut not_reached = wanted;
    let mut first_failure: Option<RunResult> = None;
    let mut run = 0;
    loop {
        let mut choices = Choices::random(seed, run);
        let new_seed = choices.number_below(1_000_000).into();
        let seed = if run == 0 { seed } else { new_seed };
        let is_yes = |_| input.contains('y') && choices.number_below(5) > 0;
        let answers = (0..RANDOM_ANSWER_COUNT).map(is_yes).collect();
        let (played, replay) = play_once(case, seed, answers, is_one_game, play)?;
        let (judged, _) = &played;
        if replay.has_wrong_numbers && !judged.passed() || judged.hit_time_or_output_limit() {
            return Ok(Some(played));
        }

        // If a run failed but its numbers are right, only its wording may be wrong. We continue,
        // because a later run may still show a wrong rule.
        not_reached.retain(|edge_case| !replay.edge_cases.contains(edge_case));
        run += 1;
        if not_reached.is_empty() || run == MAX_RUNS_PER_CASE {
            return Ok(Some(first_failure.unwrap_or(played)));
        }
        if !judged.passed() {
            first_failure.get_or_insert(played);
        }
    }
}

/// Returns the case's seed if the referee can play the case. The referee knows only the basic game,
/// in which `--seed` is the only flag and every answer is `y` or `n`.
fn seed_of_a_plain_game(case: &Case, input: &str) -> Option<i64> {
    let is_plain = !case.is_extra() && input.lines().all(|line| line == "y" || line == "n");
    match &case.args[..] {
        [flag, seed] if flag == "--seed" && is_plain => seed.parse().ok(),
        _ => None,
    }
}

/// Runs the program with these answers. We cannot know in advance which answer `Play again?` will
/// get, because that depends on the strategy. If that answer is `y` but the case has only one game,
/// we run the program again with `n` in that place. The reason is that playing again belongs to a
/// later step of the kata.
fn play_once(
    case: &Case,
    seed: i64,
    mut answers: Vec<bool>,
    is_one_game: bool,
    play: RunProgramFn<'_>,
) -> Result<(RunResult, Replay)> {
    loop {
        let lines = answers.iter().map(|yes| if *yes { "y\n" } else { "n\n" });
        let input = String::from_iter(lines) + &"n\n".repeat(FINAL_NO_ANSWER_COUNT);
        let game = Case {
            args: vec!["--seed".to_string(), seed.to_string()],
            input: Content::new(input.as_str()),
            ..case.clone()
        };
        let (mut replayed, mut played) = (Replay::default(), game.clone());
        let (mut judged, output) = play(&game, &mut |output| {
            replayed = replay(seed, &input, &String::from_utf8_lossy(output));
            played.input = Content::new(replayed.input.as_str());
            played.answer = Content::new(replayed.answer.as_str());
            played.clone()
        })?;
        match replayed.end_of_first_game {
            Some(end) if is_one_game && answers.get(end) == Some(&true) => answers.truncate(end),
            _ => {
                judged.refereed_game = Some(Box::new(played));
                judged.forgiven.push("a computer that does not hold at 20");
                return Ok(((judged, output), replayed));
            }
        }
    }
}
