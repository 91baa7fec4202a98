//! Lets the referee go through a finished run of valley. The human's choices come from the input,
//! and the computer's choices from the output. The result is what the program should have printed.
//!
//! Only the numbers of the output are read here, so this works for a program with a slip too.

use std::collections::BTreeSet;

use game_katas::valley::Position;

use super::near::line::{tokens, TokenKind};
use crate::referee::{self, Player, Table, GOAL};

/// The statement's own computer holds at this turn total.
const USUAL_LIMIT: usize = 20;
/// A slip may add numbers, as a title with a student's id does. This many are skipped at a time.
const MOST_NUMBERS_SKIPPED: usize = 8;

/// A moment of a game at which a wrong rule would show, but which not every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Corner {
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
    pub corners: BTreeSet<Corner>,
    /// Whether the computer made a choice that the statement's computer would not make.
    pub has_own_strategy: bool,
    /// Whether some numbers of the answer are not in the output.
    pub has_wrong_numbers: bool,
    /// The line of the input, from 0, that answered the first `Play again?`.
    pub end_of_first_game: Option<usize>,
}

/// After the end of `input`, the human answers no.
pub fn replay(seed: i64, input: &str, output: &str) -> Replay {
    let mut table = Recording {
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

struct Recording<'a> {
    answers: Vec<bool>,
    answered: usize,
    /// The numbers of the output that the referee has not come to yet.
    numbers: &'a [usize],
    games: usize,
    replay: Replay,
}

impl Recording<'_> {
    fn next_answer(&mut self) -> bool {
        let is_yes = self.answers.get(self.answered) == Some(&true);
        self.answered += 1;
        self.replay.input += if is_yes { "y\n" } else { "n\n" };
        is_yes
    }

    fn note_corner(&mut self, is_reached: bool, corner: Corner) {
        if is_reached {
            self.replay.corners.insert(corner);
        }
    }
}

impl Table for Recording<'_> {
    type Stop = std::convert::Infallible;

    fn expect(&mut self, line: &str) -> Result<(), Self::Stop> {
        self.replay.answer += &format!("{line}\n");
        let wanted = numbers(line);
        let mut rests = (0..=MOST_NUMBERS_SKIPPED).filter_map(|at| self.numbers.get(at..));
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
            return self.note_corner(is_a_loss, Corner::HumanLosesTheTurnTotal);
        }
        let reached = position.score + position.turn_total + face;
        self.note_corner(reached == GOAL - 1, Corner::Reaches99(player));
        self.note_corner(reached == GOAL, Corner::ReachesExactly100(player));
        self.note_corner(reached > GOAL, Corner::GoesPast100(player));
    }

    fn computer_rolls_again(&mut self, position: Position, next_face: usize) -> bool {
        let usual_choice = position.turn_total < USUAL_LIMIT;
        if self.replay.has_wrong_numbers {
            return usual_choice;
        }
        // After a roll, the next line has the face and the new turn total, or only a 1. After a
        // hold, it has the new score, which is at least 2, and that same score comes again next.
        let score = position.score + position.turn_total;
        let choice = match *self.numbers {
            [1, ..] => true,
            [face, total, ..] if face == next_face && total != face => true,
            [first, ..] if first == score => false,
            // A rule is broken here. A number that a die can show was most likely a roll.
            [first, ..] => first <= 6,
            [] => usual_choice,
        };
        self.replay.has_own_strategy |= choice != usual_choice;
        choice
    }

    fn human_rolls_again(&mut self, position: Position) -> bool {
        let is_yes = self.next_answer();
        let is_past_20 = position.turn_total >= USUAL_LIMIT;
        self.note_corner(is_yes, Corner::HumanRollsAgain);
        self.note_corner(is_yes && is_past_20, Corner::HumanRollsAgainPast20);
        is_yes
    }

    fn plays_again(&mut self, winner: Player) -> bool {
        self.replay.end_of_first_game.get_or_insert(self.answered);
        self.games += 1;
        let is_yes = self.next_answer();
        self.note_corner(is_yes, Corner::AnotherGameAfterAWinOf(winner));
        self.note_corner(is_yes && self.games == 2, Corner::ThirdGame);
        is_yes
    }
}
