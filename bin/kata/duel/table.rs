//! The referee's table in a duel. It plays the human's side perfectly, through pipes, and checks each
//! line as the solution prints it.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};

use game_katas::valley::{Chances, Optimal, Position};

use crate::judge::compare::Difference;
use crate::referee::{Player, Table, GOAL};

const LONGEST_LINE: u64 = 4096;

/// A choice of the solution's computer.
#[derive(Clone, Copy)]
pub struct Decision {
    pub position: Position,
    pub chances: Chances,
    pub rolled: bool,
}

impl Decision {
    /// The chance of winning that it threw away.
    pub fn cost(&self) -> f64 {
        let Chances { roll, hold } = self.chances;
        roll.max(hold) - if self.rolled { roll } else { hold }
    }
}

/// What a game tells of the solution's strategy.
#[derive(Default)]
pub struct Game {
    pub decisions: Vec<Decision>,
    /// How much the die changed the computer's chance of winning. The first number is the plain sum
    /// over all rolls. In the other three, an early roll weighs more than a late one: its weight is
    /// the points that the computer still needed, those that the human needed, or both multiplied.
    /// Each number is 0 on average.
    pub luck: [f64; 4],
}

pub struct DuelTable<'a, R, W> {
    optimal: &'a Optimal,
    screen: BufReader<R>,
    keyboard: W,
    /// This is given each finished game, and tells whether to play another.
    after_game: &'a mut dyn FnMut(&Game) -> bool,
    game: Game,
    lines_read: usize,
    last_lines: VecDeque<Vec<u8>>,
    /// A line that was read to learn the computer's choice, and is not checked yet.
    ahead: Option<Option<Vec<u8>>>,
}

impl<R: Read, W: Write> Table for DuelTable<'_, R, W> {
    /// The first line that breaks a rule.
    type Stop = Difference;

    fn expect(&mut self, expected: &str) -> Result<(), Difference> {
        let found = self.next_line();
        if found.as_deref() != Some(expected.as_bytes()) {
            return Err(self.broken(Some(expected), found));
        }
        self.lines_read += 1;
        self.last_lines.extend(found);
        if self.last_lines.len() > 2 {
            self.last_lines.pop_front();
        }
        Ok(())
    }

    /// Adds what this roll did to the computer's chance of winning to the game's luck.
    fn note_roll(&mut self, player: Player, position: Position, face: usize) {
        let Position {
            score,
            opponent,
            turn_total,
        } = position;
        let chances = |score, opponent, turn_total| {
            self.optimal.chances(Position {
                score,
                opponent,
                turn_total,
            })
        };
        let after = if face == 1 {
            1.0 - chances(opponent, score, 0).roll
        } else if score + turn_total + face >= GOAL {
            1.0
        } else {
            let Chances { roll, hold } = chances(score, opponent, turn_total + face);
            roll.max(hold)
        };
        let gain = after - self.optimal.chances(position).roll;
        let (gain, scores) = match player {
            Player::Human => (-gain, [opponent, score]),
            Player::Computer => (gain, [score, opponent]),
        };
        let [computer, human] = scores.map(|score| (GOAL - score) as f64 / GOAL as f64);
        for (luck, weight) in
            self.game
                .luck
                .iter_mut()
                .zip([1.0, computer, human, computer * human])
        {
            *luck += gain * weight;
        }
    }

    fn computer_rolls_again(&mut self, position: Position, _next_face: usize) -> bool {
        let line = self.next_line();
        let said = String::from_utf8_lossy(line.as_deref().unwrap_or_default());
        let rolled = said.to_lowercase().contains("roll");
        self.ahead = Some(line);
        self.game.decisions.push(Decision {
            position,
            chances: self.optimal.chances(position),
            rolled,
        });
        rolled
    }

    fn human_rolls_again(&mut self, position: Position) -> bool {
        self.answer(self.optimal.chances(position).favour_rolling())
    }

    fn plays_again(&mut self, _winner: Player) -> bool {
        let wants_another = (self.after_game)(&std::mem::take(&mut self.game));
        self.answer(wants_another)
    }
}

impl<'a, R: Read, W: Write> DuelTable<'a, R, W> {
    pub fn new(
        optimal: &'a Optimal,
        screen: R,
        keyboard: W,
        after_game: &'a mut dyn FnMut(&Game) -> bool,
    ) -> Self {
        DuelTable {
            optimal,
            screen: BufReader::new(screen),
            keyboard,
            after_game,
            game: Game::default(),
            lines_read: 0,
            last_lines: VecDeque::new(),
            ahead: None,
        }
    }

    /// After the last game, only blank lines may follow.
    pub fn expect_the_end(&mut self) -> Result<(), Difference> {
        loop {
            match self.next_line() {
                None => return Ok(()),
                Some(line) if line.is_empty() => self.lines_read += 1,
                extra => return Err(self.broken(None, extra)),
            }
        }
    }

    /// Types the answer, and gives it back.
    fn answer(&mut self, yes: bool) -> bool {
        // If the solution has ended, the next line shows it.
        let _ = self.keyboard.write_all(if yes { b"y\n" } else { b"n\n" });
        yes
    }

    /// Without the spaces at its end, which `judge` forgives too.
    fn next_line(&mut self) -> Option<Vec<u8>> {
        self.ahead.take().unwrap_or_else(|| {
            let mut line = Vec::new();
            let read = self
                .screen
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line);
            read.is_ok_and(|bytes| bytes > 0)
                .then(|| line.trim_ascii_end().to_vec())
        })
    }

    fn broken(&self, expected: Option<&str>, found: Option<Vec<u8>>) -> Difference {
        let before: Vec<&[u8]> = self.last_lines.iter().map(Vec::as_slice).collect();
        Difference::new(
            self.lines_read + 1,
            &before,
            expected.map(str::as_bytes),
            found.as_deref(),
        )
    }
}
