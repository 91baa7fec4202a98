//! Valley Game, also known as Pig: roll as often as you like, but a 1 loses the turn's points.
//!
//! To "hold" means to stop rolling and add the turn's points to the score. Where the assignment is
//! unclear, we chose these rules. The first roll of a turn is automatic. A player who reaches 100
//! holds at once. The random numbers do not restart when a new game starts.
//!
//! The assignment is for Java, and asks for four classes. Here they are four types. `Valley` is in
//! this file. `Player`, `Human` and `Computer` each have their own file.

mod computer;
mod die;
mod human;
mod optimal;
mod options;
mod player;
mod position;
mod table;

pub use self::optimal::{Chances, Optimal};
pub use self::options::{Options, HELP};
pub use self::position::Position;

use self::die::Die;
use self::human::Human;
use self::player::Player;
use self::position::GOAL;
use self::table::Table;
use crate::console::{Console, Style};
use crate::error::{Error, Stop};

/// Help for a new player. It is printed at the start, but only on a terminal.
const INTRODUCTION: [&str; 3] = [
    "Each roll adds to your turn total. Stop rolling to add that total to your score.",
    "But if you roll a 1, your turn ends and you lose the turn total.",
    "To leave in the middle of a game, press Ctrl-C.",
];

/// Plays games until the human wants to stop.
pub fn run(mut console: Console<'_>, options: Options) -> Result<(), Error> {
    console.echo = options.echo;
    let seed = options.seed.unwrap_or_else(|| console.choose_seed());
    for line in INTRODUCTION {
        console.say_on_terminal(line);
    }
    let mut valley = Valley::new(console, options, seed);
    match valley.play_games() {
        Ok(()) | Err(Stop::EndOfInput) => {
            valley.table.console.say("Goodbye.");
            valley.table.console.flush()
        }
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// The whole game. It creates the two players, lets them take turns, and finds the winner.
struct Valley<'a> {
    table: Table<'a>,
    players: [Player; 2],
}

impl<'a> Valley<'a> {
    fn new(console: Console<'a>, options: Options, seed: i64) -> Valley<'a> {
        let human = Human {
            wants_hints: options.hint,
        };
        let players = match &options.players {
            Some([first, second]) => [Player::new(first, human), Player::new(second, human)],
            None => [
                Player::new("Computer", options.computer),
                Player::new("Human", human),
            ],
        };
        let table = Table::new(console, Die::new(options.dice, seed));
        Valley { table, players }
    }

    fn play_games(&mut self) -> Result<(), Stop> {
        loop {
            self.play_game()?;
            let again = self.table.console.ask_yes_or_no("Play again? (y/n)")?;
            if !again {
                return Ok(());
            }
            self.table.console.say("");
        }
    }

    fn play_game(&mut self) -> Result<(), Stop> {
        let title = format!("Valley Game: first to {GOAL} wins.");
        self.table.console.say(title);
        for player in &mut self.players {
            player.score = 0;
        }
        let (mut current, mut other) = (0, 1);
        loop {
            self.announce_turn(current);
            let opponent = self.players[other].score;
            // This line borrows only the field `players`, and not all of `self`. So Rust lets the
            // next line borrow the field `table` too.
            let player = &mut self.players[current];
            player.take_turn(&mut self.table, opponent)?;
            player.print_score(&mut self.table.console);
            if player.score >= GOAL {
                let result = format!("{} wins, {} to {opponent}.", player.name, player.score);
                self.table.console.say("");
                self.table.console.say_styled(Style::Green, result);
                return Ok(());
            }
            (current, other) = (other, current);
        }
    }

    fn announce_turn(&mut self, current: usize) {
        let name = &self.players[current].name;
        let standing = |player: &Player| format!("{} {}", player.name, player.score);
        let (first, second) = (standing(&self.players[0]), standing(&self.players[1]));
        let console = &mut self.table.console;
        console.say("");
        console.say(format!("{name}'s turn ({first}, {second})."));
    }
}
