//! The [`Table`] that the referee uses in a duel. A **duel** is a series of valley games between
//! the solution and a perfect player. The table plays the human's side, through the solution's
//! stdin and stdout, and checks each line as the solution prints it.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};

use game_katas::valley::{Chances, Optimal, Position};

use crate::judge::compare::Difference;
use crate::referee::{Player, Table, GOAL};

const MAX_LINE_BYTES: u64 = 4096;

/// One choice between rolling and holding that the solution's computer player made.
#[derive(Clone, Copy)]
pub struct Decision {
    pub position: Position,
    pub chances: Chances,
    pub rolled: bool,
}

impl Decision {
    /// How much this decision lowered the chance of winning, compared with the best choice.
    pub fn cost(&self) -> f64 {
        let Chances { roll, hold } = self.chances;
        roll.max(hold) - if self.rolled { roll } else { hold }
    }
}

/// The data from one game that is needed to rate the solution's strategy.
#[derive(Default)]
pub struct Game {
    pub decisions: Vec<Decision>,
    /// How much the die changed the computer's chance of winning. The first number is the plain sum
    /// over all rolls. In the other three sums, each roll is multiplied by a factor, so that an
    /// early roll matters more than a late roll. The three factors are the share of the 100 points
    /// that the computer still needed, the share that the human still needed, and the product of
    /// those two shares. Each sum is 0 on average.
    pub luck: [f64; 4],
}

pub struct DuelTable<'a, R, W> {
    optimal: &'a Optimal,
    solution_stdout: BufReader<R>,
    solution_stdin: W,
    /// This function receives each finished game, and returns whether to play another.
    after_game: &'a mut dyn FnMut(&Game) -> bool,
    game: Game,
    lines_read: usize,
    last_lines: VecDeque<Vec<u8>>,
    /// A line that was read early to learn the computer's choice, and is not checked yet.
    /// `Some(None)` means that we found the end of the output instead.
    peeked_line: Option<Option<Vec<u8>>>,
}

impl<R: Read, W: Write> Table for DuelTable<'_, R, W> {
    /// The first line that breaks a rule.
    type StopReason = Difference;

    fn expect_line(&mut self, expected: &str) -> Result<(), Difference> {
        let found = self.next_line();
        if found.as_deref() != Some(expected.as_bytes()) {
            return Err(self.difference_at_next_line(Some(expected), found));
        }
        self.lines_read += 1;
        self.last_lines.extend(found);
        if self.last_lines.len() > 2 {
            self.last_lines.pop_front();
        }
        Ok(())
    }

    /// Computes how much this roll changed the computer's chance of winning, and adds that to the
    /// game's luck.
    fn record_roll(&mut self, player: Player, position: Position, face: usize) {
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
        let text = String::from_utf8_lossy(line.as_deref().unwrap_or_default());
        let rolled = text.to_lowercase().contains("roll");
        self.peeked_line = Some(line);
        self.game.decisions.push(Decision {
            position,
            chances: self.optimal.chances(position),
            rolled,
        });
        rolled
    }

    fn human_rolls_again(&mut self, position: Position) -> bool {
        self.send_answer(self.optimal.chances(position).favour_rolling())
    }

    fn plays_again(&mut self, _winner: Player) -> bool {
        let wants_another = (self.after_game)(&std::mem::take(&mut self.game));
        self.send_answer(wants_another)
    }
}

impl<'a, R: Read, W: Write> DuelTable<'a, R, W> {
    pub fn new(
        optimal: &'a Optimal,
        solution_stdout: R,
        solution_stdin: W,
        after_game: &'a mut dyn FnMut(&Game) -> bool,
    ) -> Self {
        DuelTable {
            optimal,
            solution_stdout: BufReader::new(solution_stdout),
            solution_stdin,
            after_game,
            game: Game::default(),
            lines_read: 0,
            last_lines: VecDeque::new(),
            peeked_line: None,
        }
    }

    /// Checks that the solution prints only blank lines after the last game.
    pub fn expect_the_end(&mut self) -> Result<(), Difference> {
        loop {
            match self.next_line() {
                None => return Ok(()),
                Some(line) if line.is_empty() => self.lines_read += 1,
                extra => return Err(self.difference_at_next_line(None, extra)),
            }
        }
    }

    /// Sends `y` or `n` to the solution, and returns `yes` unchanged.
    fn send_answer(&mut self, yes: bool) -> bool {
        // The write fails if the solution has exited. We notice that when we read the next line.
        let _ = self
            .solution_stdin
            .write_all(if yes { b"y\n" } else { b"n\n" });
        yes
    }

    /// Reads a line, and removes the spaces at its end. `kata judge` ignores those spaces too.
    fn next_line(&mut self) -> Option<Vec<u8>> {
        self.peeked_line.take().unwrap_or_else(|| {
            let mut line = Vec::new();
            let read = self
                .solution_stdout
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line);
            read.is_ok_and(|bytes| bytes > 0)
                .then(|| line.trim_ascii_end().to_vec())
        })
    }

    fn difference_at_next_line(
        &self,
        expected: Option<&str>,
        found: Option<Vec<u8>>,
    ) -> Difference {
        let before: Vec<&[u8]> = self.last_lines.iter().map(Vec::as_slice).collect();
        Difference::new(
            self.lines_read + 1,
            &before,
            expected.map(str::as_bytes),
            found.as_deref(),
        )
    }
}
