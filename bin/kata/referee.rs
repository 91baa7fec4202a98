//! The rules of valley, for checking a program whose computer player has its own strategy.
//!
//! The referee gets the same die rolls as the program, because both use the same seed. So once the
//! referee knows the players' choices, it knows every line that the program must print. A [`Table`]
//! connects the referee to the program: the table reports the players' choices, and receives the
//! expected lines. In `kata duel`, the table talks to a running program. In the judge, the table
//! reads the output of a finished run.

use game_katas::rng::Lcg;
use game_katas::valley::Position;

/// The score that wins a game.
pub const GOAL: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Computer,
    Human,
}

/// The referee's connection to the program that it checks.
pub trait Table {
    /// Why the game cannot go on.
    type StopReason;

    /// The program must print this line now.
    fn expect_line(&mut self, line: &str) -> Result<(), Self::StopReason>;
    /// The referee calls this after each roll. `position` is the position before the roll.
    fn record_roll(&mut self, player: Player, position: Position, face: usize);
    /// `next_face` is what the die will show if the computer does roll again.
    fn computer_rolls_again(&mut self, position: Position, next_face: usize) -> bool;
    fn human_rolls_again(&mut self, position: Position) -> bool;
    fn plays_again(&mut self, winner: Player) -> bool;
}

/// Plays games until the human chooses to stop. `seed` decides the rolls of the die.
pub fn play<T: Table>(table: &mut T, seed: i64) -> Result<(), T::StopReason> {
    let mut die = Die::new(seed);
    loop {
        let winner = play_game(table, &mut die)?;
        table.expect_line("Play again? (y/n)")?;
        if !table.plays_again(winner) {
            return table.expect_line("Goodbye.");
        }
        table.expect_line("")?;
    }
}

/// Plays one game, and returns the winner.
fn play_game<T: Table>(table: &mut T, die: &mut Die) -> Result<Player, T::StopReason> {
    table.expect_line(&format!("Valley Game: first to {GOAL} wins."))?;
    let (mut computer, mut human) = (0, 0);
    let mut player = Player::Computer;
    loop {
        table.expect_line("")?;
        table.expect_line(&format!(
            "{player:?}'s turn (Computer {computer}, Human {human})."
        ))?;
        let (score, opponent, next_player) = match player {
            Player::Computer => (&mut computer, human, Player::Human),
            Player::Human => (&mut human, computer, Player::Computer),
        };
        let start = Position {
            score: *score,
            opponent,
            turn_total: 0,
        };
        *score += play_turn(table, die, player, start)?;
        table.expect_line(&format!("{player:?}'s score: {score}."))?;
        if *score >= GOAL {
            table.expect_line("")?;
            table.expect_line(&format!("{player:?} wins, {score} to {opponent}."))?;
            return Ok(player);
        }
        player = next_player;
    }
}

/// Plays one turn, and returns the points that the turn adds to the player's score.
fn play_turn<T: Table>(
    table: &mut T,
    die: &mut Die,
    player: Player,
    mut position: Position,
) -> Result<usize, T::StopReason> {
    loop {
        let face = die.roll();
        table.record_roll(player, position, face);
        if face == 1 {
            table.expect_line(&format!("{player:?} rolls 1. Turn lost."))?;
            return Ok(0);
        }
        position.turn_total += face;
        let total = position.turn_total;
        table.expect_line(&format!("{player:?} rolls {face}. Turn total: {total}."))?;
        let rolls_again = match player {
            _ if position.score + total >= GOAL => false,
            Player::Computer => table.computer_rolls_again(position, die.next_face),
            Player::Human => {
                table.expect_line("Roll again? (y/n)")?;
                table.human_rolls_again(position)
            }
        };
        if !rolls_again {
            table.expect_line(&format!("{player:?} holds."))?;
            return Ok(total);
        }
    }
}

/// The die that the statement (the text of the task) describes. The die is always rolled one time
/// in advance, so that the referee knows the next face.
struct Die {
    numbers: Lcg,
    next_face: usize,
}

impl Die {
    fn new(seed: i64) -> Die {
        let mut die = Die {
            numbers: Lcg::new(seed),
            next_face: 0,
        };
        die.roll();
        die
    }

    fn roll(&mut self) -> usize {
        let face = self.next_face;
        self.next_face = self.numbers.below(6) as usize + 1;
        face
    }
}
