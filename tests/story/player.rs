//! A player who knows only what the screen has said, and types through the game's own console.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use game_katas::args::Args;
use game_katas::console::Console;
use game_katas::owca;

use crate::support::numbers;

/// What a player does in the finale besides attacking, and whether they spend their OC before it.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub trains: bool,
    pub guards: bool,
    pub heals: bool,
    pub switches: bool,
}

pub struct Playthrough {
    pub screen: String,
    pub typed: Vec<String>,
}

/// Types `start`, and then follows the missions until the ending or the `finales`th defeat.
pub fn play(folder: &Path, seed: u64, start: &str, plan: Plan, finales: usize) -> Playthrough {
    let screen = RefCell::new(String::new());
    let mut player = Player {
        screen: &screen,
        plan,
        finales_left: finales,
        waiting: start.split(',').map(String::from).collect(),
        typed: Vec::new(),
        seen: 0,
        to_train: if plan.trains {
            vec![3, 2, 1, 3, 2, 1]
        } else {
            Vec::new()
        },
    };
    let options = owca::Options::parse(Args::new(["--story"]), Some(seed as i64)).unwrap();
    let console = Console::new(BufReader::new(&mut player), Screen(&screen), io::sink());
    owca::run(console, options, folder).unwrap();
    Playthrough {
        typed: player.typed,
        screen: screen.take(),
    }
}

struct Screen<'a>(&'a RefCell<String>);

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.0.borrow_mut() += &String::from_utf8_lossy(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Player<'a> {
    screen: &'a RefCell<String>,
    plan: Plan,
    finales_left: usize,
    waiting: VecDeque<String>,
    typed: Vec<String>,
    /// How much of the screen had been printed at the last answer.
    seen: usize,
    /// The monsters still to take to the laboratory, the last first.
    to_train: Vec<u64>,
}

impl Read for Player<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let screen = self.screen.borrow();
        let news = &screen[self.seen..];
        self.seen = screen.len();
        self.finales_left -= news.matches("Tip:").count();
        if news.contains("THE END") || self.finales_left == 0 || self.typed.len() == 2000 {
            return Ok(0);
        }
        let answer = match self.waiting.pop_front() {
            Some(answer) => answer,
            None => self.answer(&screen, news),
        };
        self.typed.push(answer.clone());
        format!("{answer}\n").as_bytes().read(buffer)
    }
}

/// The rest of the line after the last `start`.
fn last<'a>(screen: &'a str, start: &str) -> &'a str {
    let after = screen.rsplit_once(start).map_or("", |(_, after)| after);
    after.lines().next().unwrap_or_default()
}

impl Player<'_> {
    fn answer(&mut self, screen: &str, news: &str) -> String {
        let task = last(screen, "Your mission: ");
        let is_finale = task.contains("Spakbor");
        let question = news.lines().last().unwrap();
        let answer = match question.split('?').next().unwrap() {
            "Command" if is_finale && !self.to_train.is_empty() && !news.contains("no monster") => {
                "laboratory"
            }
            "Command" if is_finale => "mission",
            "Command" => ["battle", "shop", "laboratory", "arena"]
                .into_iter()
                .find(|c| task.contains(c))
                .unwrap(),
            "Upgrade which" if is_finale => {
                let choice = self.to_train.pop().unwrap();
                return choice.min(numbers(question)[1]).to_string();
            }
            "Your move" if is_finale => self.finale_move(screen, news),
            "Your move" if task.contains("ball") => {
                if news.contains("You already own") || news.contains("none of those") {
                    "quit"
                } else {
                    "ball"
                }
            }
            // Between monsters with absurd stats, even 100 rounds may decide nothing.
            "Your move" if news.matches("You hit").count() == 100 => "quit",
            "Your move" => "auto",
            "Which potion" if self.typed.last().unwrap() == "potion" => "healing",
            "Which kind" => "item",
            "Which item" if news.contains("healing") => "healing",
            "Which item" => "back",
            shop if shop.starts_with("Shop") => {
                if self.typed.last().unwrap() == "shop" {
                    "buy"
                } else {
                    "back"
                }
            }
            _ if question.ends_with("(y/n)") => "y",
            _ => "1",
        };
        answer.to_string()
    }

    fn finale_move(&self, screen: &str, news: &str) -> &'static str {
        let bar = numbers(last(screen, "  You   ["));
        let is_hurt = bar[0] * 2 <= bar[1];
        // After a potion or a refusal, the same round is shown again.
        let has_just_asked =
            |word: &str| self.typed.iter().rev().take(2).any(|typed| typed == word);
        if self.plan.heals && is_hurt && !has_just_asked("potion") && !has_just_asked("healing") {
            "potion"
        } else if self.plan.switches && news.contains("the RAY") && !news.contains("Nobody is left")
        {
            "switch"
        } else if self.plan.guards && news.contains("huge hit") {
            "guard"
        } else {
            "attack"
        }
    }
}
