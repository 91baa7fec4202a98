//! Replays a finished run of valley with the referee. The human's choices come from the input, and
//! the computer's choices from the output. The result is what the program should have printed.
//!
//! Only the numbers of the output are read here, so this also works for a program with wrong
//! wording.

use std::collections::BTreeSet;

use game_katas::valley::Position;

use super::near::line::{tokens, TokenKind};
use crate::referee::{self, Player, Table, GOAL};

/// The statement's own computer holds at this turn total.
const DEFAULT_HOLD_AT: usize = 20;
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
    /// Whether the computer made a choice that the statement's computer would not make.
    pub has_own_strategy: bool,
    /// Whether some numbers of the answer are not in the output.
    pub has_wrong_numbers: bool,
    /// The line of the input, from 0, that answered the first `Play again?`.
    pub end_of_first_game: Option<usize>,
}

/// Replays the games. When `input` has no more lines, the human answers no.
pub fn replay(seed: i64, input: &str, output: &str) -> Replay {
    let mut table = ReplayTable {
        answers: input.lines().map(|line| line.trim() == "y").collect(),
        answered: 0,
        numbers: &numbers(output),
        games: 0,
        replay: Replay::default(),
    };
    let Ok(()) = referee::play(&mut table, seed);
    table.replay
}

fn numbers(text: &str) -> Vec<usize> {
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

    fn note_edge_case(&mut self, is_reached: bool, edge_case: EdgeCase) {
        if is_reached {
            self.replay.edge_cases.insert(edge_case);
        }
    }
}

impl Table for ReplayTable<'_> {
    type Stop = std::convert::Infallible;

    fn expect(&mut self, line: &str) -> Result<(), Self::Stop> {
        self.replay.answer += &format!("{line}\n");
        let wanted = numbers(line);
        let mut rests = (0..=MAX_NUMBERS_SKIPPED).filter_map(|at| self.numbers.get(at..));
        match rests.find_map(|rest| rest.strip_prefix(&wanted[..])) {
            Some(rest) => self.numbers = rest,
            // The title's 100 is fixed text, which a student may have reworded.
            None if line.starts_with("Valley") => {}
            None => self.replay.has_wrong_numbers = true,
        }
        Ok(())
    }

    fn note_roll(&mut self, player: Player, position: Position, face: usize) {
        if face == 1 {
            let is_a_loss = player == Player::Human && position.turn_total > 0;
            return self.note_edge_case(is_a_loss, EdgeCase::HumanLosesTheTurnTotal);
        }
        let reached = position.score + position.turn_total + face;
        self.note_edge_case(reached == GOAL - 1, EdgeCase::Reaches99(player));
        self.note_edge_case(reached == GOAL, EdgeCase::ReachesExactly100(player));
        self.note_edge_case(reached > GOAL, EdgeCase::GoesPast100(player));
    }

    fn computer_rolls_again(&mut self, position: Position, next_face: usize) -> bool {
        let usual_choice = position.turn_total < DEFAULT_HOLD_AT;
        if self.replay.has_wrong_numbers {
            return usual_choice;
        }
        // We read the choice from the next numbers of the output. After a roll, they are the face
        // and the new turn total, or only a 1. After a hold, the next number is the new score,
        // which is at least 2, and the number after it is the same score again.
        let score = position.score + position.turn_total;
        let choice = match *self.numbers {
            [1, ..] => true,
            [face, total, ..] if face == next_face && total != face => true,
            [first, ..] if first == score => false,
            // The program has broken a rule here. If the number is 6 or less, it was probably a
            // roll.
            [first, ..] => first <= 6,
            [] => usual_choice,
        };
        self.replay.has_own_strategy |= choice != usual_choice;
        choice
    }

    fn human_rolls_again(&mut self, position: Position) -> bool {
        let is_yes = self.next_answer();
        let is_past_20 = position.turn_total >= DEFAULT_HOLD_AT;
        self.note_edge_case(is_yes, EdgeCase::HumanRollsAgain);
        self.note_edge_case(is_yes && is_past_20, EdgeCase::HumanRollsAgainPast20);
        is_yes
    }

    fn plays_again(&mut self, winner: Player) -> bool {
        self.replay.end_of_first_game.get_or_insert(self.answered);
        self.games += 1;
        let is_yes = self.next_answer();
        self.note_edge_case(is_yes, EdgeCase::AnotherGameAfterAWinOf(winner));
        self.note_edge_case(is_yes && self.games == 2, EdgeCase::ThirdGame);
        is_yes
    }
}
