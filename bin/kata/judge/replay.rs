//! Replays a finished run of valley with the referee (`referee.rs`), which knows the rules. The
//! human's choices come from the input, and the computer's choices from the output. The result is
//! what the program should have printed.
//!
//! Only the numbers of the output are read here, so this also works for a program with wrong
//! wording.

use std::collections::BTreeSet;

use game_katas::valley::Position;

use super::near::line::{tokens, TokenKind};
use crate::referee::{self, Player, Table, GOAL};

/// In the task's text, the computer holds (ends its turn) when its turn total reaches this number.
const DEFAULT_HOLD_TOTAL: usize = 20;
/// A program's own wording may contain extra numbers, such as a student's id in the title. At most
/// this many numbers in a row are skipped.
const MAX_NUMBERS_SKIPPED: usize = 8;

/// A situation that can reveal a wrong rule, but that does not happen in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeCase {
    Reaches99(Player),
    ReachesExactly100(Player),
    GoesPast100(Player),
    HumanRollsAgain,
    HumanRollsAgainPast20,
    HumanLosesTheTurnTotal,
    AnotherGameAfterAWinOf(Player),
    ThirdGame,
}

#[derive(Default)]
pub struct Replay {
    /// What the program should have printed.
    pub answer: String,
    /// The lines of the input that the games used.
    pub input: String,
    pub edge_cases: BTreeSet<EdgeCase>,
    /// Whether the computer made a choice that differs from the strategy in the task's text.
    pub has_own_strategy: bool,
    /// Whether some numbers of the answer are not in the output.
    pub has_wrong_numbers: bool,
    /// The index of the line of input that answered the first `Play again?`.
    pub end_of_first_game: Option<usize>,
}

/// Replays the games. When `input` has no more lines, the human answers no.
pub fn replay(seed: i64, input: &str, output: &str) -> Replay {
    let mut table = ReplayTable {
        answers: input.lines().map(|line| line.trim() == "y").collect(),
        answered: 0,
        numbers: &numbers_in_text(output),
        games: 0,
        replay: Replay::default(),
    };
    let Ok(()) = referee::play(&mut table, seed);
    table.replay
}

fn numbers_in_text(text: &str) -> Vec<usize> {
    let tokens = tokens(text).into_iter();
    let numbers = tokens.filter(|token| token.kind == TokenKind::Number);
    numbers.map(|it| it.text.parse().unwrap_or(0)).collect()
}

struct ReplayTable<'a> {
    answers: Vec<bool>,
    answered: usize,
    /// The numbers of the output that the referee has not checked yet.
    numbers: &'a [usize],
    games: usize,
    replay: Replay,
}

impl ReplayTable<'_> {
    fn next_answer(&mut self) -> bool {
        let is_yes = self.answers.get(self.answered) == Some(&true);
        self.answered += 1;
        self.replay.input += if is_yes { "y\n" } else { "n\n" };
        is_yes
    }

    fn record_edge_case_if(&mut self, is_reached: bool, edge_case: EdgeCase) {
        if is_reached {
            self.replay.edge_cases.insert(edge_case);
        }
    }
}

impl Table for ReplayTable<'_> {
    type StopReason = std::convert::Infallible;

    fn expect_line(&mut self, line: &str) -> Result<(), Self::StopReason> {
        self.replay.answer += &format!("{line}\n");
        let wanted = numbers_in_text(line);
        let mut rests = (0..=MAX_NUMBERS_SKIPPED).filter_map(|at| self.numbers.get(at..));
        match rests.find_map(|rest| rest.strip_prefix(&wanted[..])) {
            Some(rest) => self.numbers = rest,
            // The 100 in the game's title is not computed, and a student's own title may not
            // contain it.
            None if line.starts_with("Valley") => {}
            None => self.replay.has_wrong_numbers = true,
        }
        Ok(())
    }

    fn record_roll(&mut self, player: Player, position: Position, face: usize) {
        if face == 1 {
            let is_a_loss = player == Player::Human && position.turn_total > 0;
            return self.record_edge_case_if(is_a_loss, EdgeCase::HumanLosesTheTurnTotal);
        }
        let reached = position.score + position.turn_total + face;
        self.record_edge_case_if(reached == GOAL - 1, EdgeCase::Reaches99(player));
        self.record_edge_case_if(reached == GOAL, EdgeCase::ReachesExactly100(player));
        self.record_edge_case_if(reached > GOAL, EdgeCase::GoesPast100(player));
    }

    fn computer_rolls_again(&mut self, position: Position, next_face: usize) -> bool {
        let usual_choice = position.turn_total < DEFAULT_HOLD_TOTAL;
        if self.replay.has_wrong_numbers {
            return usual_choice;
        }
        // The next numbers in the output show what the computer chose. If it rolled, they are the
        // die's face and the new turn total, or only the face 1. If it held, the new score (2 or
        // more) appears twice.
        let score = position.score + position.turn_total;
        let choice = match *self.numbers {
            [1, ..] => true,
            [face, total, ..] if face == next_face && total != face => true,
            [first, ..] if first == score => false,
            // The program has broken a rule here. If the number is 6 or less, it is probably a face
            // of the die, so the computer rolled.
            [first, ..] => first <= 6,
            [] => usual_choice,
        };
        self.replay.has_own_strategy |= choice != usual_choice;
        choice
    }

    fn human_rolls_again(&mut self, position: Position) -> bool {
        let is_yes = self.next_answer();
        let is_past_20 = position.turn_total >= DEFAULT_HOLD_TOTAL;
        self.record_edge_case_if(is_yes, EdgeCase::HumanRollsAgain);
        self.record_edge_case_if(is_yes && is_past_20, EdgeCase::HumanRollsAgainPast20);
        is_yes
    }

    fn plays_again(&mut self, winner: Player) -> bool {
        self.replay.end_of_first_game.get_or_insert(self.answered);
        self.games += 1;
        let is_yes = self.next_answer();
        self.record_edge_case_if(is_yes, EdgeCase::AnotherGameAfterAWinOf(winner));
        self.record_edge_case_if(is_yes && self.games == 2, EdgeCase::ThirdGame);
        is_yes
    }
}
