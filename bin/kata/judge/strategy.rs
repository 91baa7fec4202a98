//! Judges a case of valley for a program whose computer has a strategy of its own.
//!
//! Such a program plays another game than the case's answer shows, so the case's input no longer
//! fits. The case's seed was chosen to reach some corners of the rules, such as a score of exactly
//! 100, and the other game may miss them too. So the program plays new games, with the same kinds
//! of answers, until it has been through the same corners. The referee checks each game.

use anyhow::Result;

use super::replay::{replay, Corner, Replay};
use super::results::Judged;
use crate::files::Content;
use crate::generators::Choices;
use crate::katas::Case;

/// Some strategies never reach some corners: a computer that never holds seldom wins.
const MOST_RUNS: usize = 60;
/// The human starts with this many random answers, which is enough for a few games.
const RANDOM_ANSWERS: usize = 200;
/// Each no adds at least 2 points to the human's score, so this many end any game.
const CLOSING_ANSWERS: usize = 52;

/// Takes a program's output, and gives the case whose answer it must be.
pub type Expected<'a> = &'a mut dyn FnMut(&[u8]) -> Case;
/// A verdict, and the output that got it.
type Played = (Judged, Vec<u8>);
/// Runs the program on a case.
type Play<'a> = &'a dyn Fn(&Case, Expected<'_>) -> Result<Played>;

/// `None` if the output shows no choice of the student's own, so the case's answer decides.
pub fn judge(case: &Case, output: &[u8], play: Play<'_>) -> Result<Option<Played>> {
    let input = case.input.text()?;
    let Some(seed) = seed_of_a_plain_game(case, &input) else {
        return Ok(None);
    };
    if !replay(seed, &input, &String::from_utf8_lossy(output)).has_own_strategy {
        return Ok(None);
    }

    let wanted = replay(seed, &input, &case.answer.text()?).corners;
    let is_another_game = |it: &Corner| matches!(it, Corner::AnotherGameAfterAWinOf(_));
    let is_one_game = !wanted.iter().any(is_another_game);
    let mut not_reached = wanted;
    let mut first_failure: Option<Played> = None;
    let mut run = 0;
    loop {
        let mut choices = Choices::random(seed, run);
        let new_seed = choices.below(1_000_000).into();
        let seed = if run == 0 { seed } else { new_seed };
        let is_yes = |_| input.contains('y') && choices.below(5) > 0;
        let answers = (0..RANDOM_ANSWERS).map(is_yes).collect();
        let (played, replay) = play_once(case, seed, answers, is_one_game, play)?;
        let (judged, _) = &played;
        if replay.has_wrong_numbers && !judged.passed() || judged.never_ended() {
            return Ok(Some(played));
        }

        // A failure with right numbers may be only a slip, and a wrong rule may still come.
        not_reached.retain(|corner| !replay.corners.contains(corner));
        run += 1;
        if not_reached.is_empty() || run == MOST_RUNS {
            return Ok(Some(first_failure.unwrap_or(played)));
        }
        if !judged.passed() {
            first_failure.get_or_insert(played);
        }
    }
}

/// The referee knows only the assignment's own game, with no other flags or ways to say yes.
fn seed_of_a_plain_game(case: &Case, input: &str) -> Option<i64> {
    let is_plain = !case.is_extra() && input.lines().all(|line| line == "y" || line == "n");
    match &case.args[..] {
        [flag, seed] if flag == "--seed" && is_plain => seed.parse().ok(),
        _ => None,
    }
}

/// Which answer meets `Play again?` depends on the strategy. If that is a yes in a case of one
/// game, the program runs again with a no there, because playing again is a later step.
fn play_once(
    case: &Case,
    seed: i64,
    mut answers: Vec<bool>,
    is_one_game: bool,
    play: Play<'_>,
) -> Result<(Played, Replay)> {
    loop {
        let lines = answers.iter().map(|yes| if *yes { "y\n" } else { "n\n" });
        let input = String::from_iter(lines) + &"n\n".repeat(CLOSING_ANSWERS);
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
