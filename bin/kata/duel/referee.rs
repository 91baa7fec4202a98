//! Plays the human's side of valley perfectly, and checks each line that the solution prints. It
//! rolls the same die, so it knows every line in advance, but for the computer's choices.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};

use game_katas::rng::Lcg;
use game_katas::valley::{Chances, Optimal, Position};

use crate::judge::compare::Difference;

pub const GOAL: usize = 100;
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
    /// How much the die moved the computer's chance of winning: in all, and then counted by how far
    /// the computer, the human, and both still had to go. Each of these is 0 on average.
    pub luck: [f64; 4],
}

pub struct Referee<'a, R, W> {
    optimal: &'a Optimal,
    die: Lcg,
    screen: BufReader<R>,
    keyboard: W,
    lines_read: usize,
    last_lines: VecDeque<Vec<u8>>,
    /// A line that was read to learn the computer's choice, and is not checked yet.
    ahead: Option<Option<Vec<u8>>>,
}

/// An error is the first line that breaks a rule.
type Checked<T = ()> = Result<T, Difference>;

impl<'a, R: Read, W: Write> Referee<'a, R, W> {
    pub fn new(optimal: &'a Optimal, seed: i64, screen: R, keyboard: W) -> Self {
        let (die, screen) = (Lcg::new(seed), BufReader::new(screen));
        Referee {
            optimal,
            die,
            screen,
            keyboard,
            lines_read: 0,
            last_lines: VecDeque::new(),
            ahead: None,
        }
    }

    /// Plays up to the question of another game.
    pub fn game(&mut self) -> Checked<Game> {
        self.expect(&format!("Valley Game: first to {GOAL} wins."))?;
        let (mut scores, mut game) = ([0, 0], Game::default());
        for (current, name) in ["Computer", "Human"].into_iter().enumerate().cycle() {
            self.expect("")?;
            let [computer, human] = scores;
            self.expect(&format!(
                "{name}'s turn (Computer {computer}, Human {human})."
            ))?;
            let (score, opponent) = (scores[current], scores[1 - current]);
            let start = Position {
                score,
                opponent,
                turn_total: 0,
            };
            let score = score + self.turn(name, start, &mut game)?;
            scores[current] = score;
            self.expect(&format!("{name}'s score: {score}."))?;
            if score >= GOAL {
                self.expect("")?;
                self.expect(&format!("{name} wins, {score} to {opponent}."))?;
                break;
            }
        }
        self.expect("Play again? (y/n)")?;
        Ok(game)
    }

    pub fn play_again(&mut self) -> Checked {
        self.answer(true);
        self.expect("")
    }

    pub fn leave(mut self) -> Checked {
        self.answer(false);
        self.expect("Goodbye.")?;
        loop {
            match self.next_line() {
                None => return Ok(()),
                Some(line) if line.is_empty() => self.lines_read += 1,
                extra => return Err(self.broken(None, extra)),
            }
        }
    }

    /// Gives what the turn adds to the score.
    fn turn(&mut self, name: &str, mut position: Position, game: &mut Game) -> Checked<usize> {
        loop {
            let face = self.die.below(6) as usize + 1;
            self.count_luck(name, position, face, game);
            if face == 1 {
                self.expect(&format!("{name} rolls 1. Turn lost."))?;
                return Ok(0);
            }
            position.turn_total += face;
            let total = position.turn_total;
            self.expect(&format!("{name} rolls {face}. Turn total: {total}."))?;
            if position.score + total >= GOAL {
                break;
            }
            let chances = self.optimal.chances(position);
            let rolled = if name == "Human" {
                self.expect("Roll again? (y/n)")?;
                self.answer(chances.favour_rolling());
                chances.favour_rolling()
            } else {
                let line = self.next_line();
                let said = String::from_utf8_lossy(line.as_deref().unwrap_or_default());
                let rolled = said.to_lowercase().contains("roll");
                self.ahead = Some(line);
                game.decisions.push(Decision {
                    position,
                    chances,
                    rolled,
                });
                rolled
            };
            if !rolled {
                break;
            }
        }
        self.expect(&format!("{name} holds."))?;
        Ok(position.turn_total)
    }

    fn count_luck(&self, name: &str, position: Position, face: usize, game: &mut Game) {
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
        let (gain, scores) = match name {
            "Human" => (-gain, [opponent, score]),
            _ => (gain, [score, opponent]),
        };
        let [computer, human] = scores.map(|score| (GOAL - score) as f64 / GOAL as f64);
        for (luck, weight) in game
            .luck
            .iter_mut()
            .zip([1.0, computer, human, computer * human])
        {
            *luck += gain * weight;
        }
    }

    fn answer(&mut self, yes: bool) {
        // If the solution has gone, the next line shows it.
        let _ = self.keyboard.write_all(if yes { b"y\n" } else { b"n\n" });
    }

    fn expect(&mut self, expected: &str) -> Checked {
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
