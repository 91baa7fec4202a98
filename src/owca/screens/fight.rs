//! The rounds of one fight, in a battle or in the arena.

use super::{ask, show, Game, Leave, Screen};
use crate::console::{Console, Stop, Style};
use crate::owca::rules::{battle, Fighter, Hit, Item, Monster, Refusal, UserId};

/// Some saves hold absurd HP, and `auto` must not run for ever.
const AUTO_ROUNDS: usize = 100;
const BAR_WIDTH: u64 = 20;

pub struct Fight {
    pub agent: UserId,
    pub mine: Fighter,
    pub enemy: Fighter,
    pub in_arena: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
    Quit,
    Caught,
}

#[derive(Clone, Copy)]
enum Move {
    Attack,
    Potion,
    Quit,
    Ball,
    Auto,
}

const MOVES: [(Move, &[&str]); 5] = [
    (Move::Attack, &["attack", "1"]),
    (Move::Potion, &["potion", "2"]),
    (Move::Quit, &["quit", "3"]),
    (Move::Ball, &["ball", "4"]),
    (Move::Auto, &["auto", "5"]),
];

pub(super) fn choose_monster(game: &mut Game<'_>, agent: UserId) -> Screen<Monster> {
    let mut monsters = game.world.monsters_of(agent);
    if monsters.is_empty() {
        return Err(Refusal::NoMonster.into());
    }
    show::monsters(&mut game.console, &monsters);
    let index = ask::entry(&mut game.console, "Who fights?", monsters.len())?;
    Ok(monsters.remove(index))
}

impl Fight {
    pub(super) fn play(&mut self, game: &mut Game<'_>) -> Result<Outcome, Stop> {
        let outcome = loop {
            if let Some(Some(outcome)) = game.catch(|game| self.round(game))? {
                break outcome;
            }
        };
        let enemy = &self.enemy.monster.species.name;
        match outcome {
            Outcome::Won => game
                .console
                .say_in(Style::Green, format!("You beat {enemy}!")),
            Outcome::Caught => game
                .console
                .say_in(Style::Green, format!("You caught {enemy}!")),
            Outcome::Lost => game
                .console
                .say_in(Style::Red, format!("You lost to {enemy}.")),
            Outcome::Quit => game.console.say("You leave the fight."),
        }
        Ok(outcome)
    }

    /// Gives the outcome if this round ends the fight.
    fn round(&mut self, game: &mut Game<'_>) -> Screen<Option<Outcome>> {
        game.console.say("");
        self.show_bars(&mut game.console);
        let question = "Your move? (1 attack, 2 potion, 3 quit, 4 ball, 5 auto)";
        let chosen = match ask::choice(&mut game.console, question, &MOVES) {
            Err(Leave::Back) => Move::Quit,
            answer => answer?,
        };
        Ok(match chosen {
            Move::Attack => self.exchange_hits(game),
            Move::Potion => {
                self.drink(game)?;
                None
            }
            Move::Quit => Some(Outcome::Quit),
            Move::Ball => self.throw_ball(game)?,
            Move::Auto => (0..AUTO_ROUNDS).find_map(|_| self.exchange_hits(game)),
        })
    }

    fn exchange_hits(&mut self, game: &mut Game<'_>) -> Option<Outcome> {
        let hit = self.mine.attack(&mut self.enemy, &mut game.rng);
        game.console.say(format!(
            "You hit:    {}",
            explain(hit, &self.mine, &self.enemy)
        ));
        if self.enemy.stands() {
            self.enemy_attacks(game)
        } else {
            Some(Outcome::Won)
        }
    }

    fn enemy_attacks(&mut self, game: &mut Game<'_>) -> Option<Outcome> {
        let hit = self.enemy.attack(&mut self.mine, &mut game.rng);
        game.console.say(format!(
            "Enemy hits: {}",
            explain(hit, &self.enemy, &self.mine)
        ));
        (!self.mine.stands()).then_some(Outcome::Lost)
    }

    fn drink(&mut self, game: &mut Game<'_>) -> Screen {
        let Game { console, world, .. } = game;
        let quantity = |potion| world.quantity(self.agent, potion);
        if Item::POTIONS.map(quantity) == [0, 0, 0] {
            return Err(Refusal::NoPotions.into());
        }
        let rows = Item::POTIONS.map(|p| row![p.number(), p.name(), quantity(p), p.effect()]);
        show::table(console, row!["No", "Potion", "Have", "Effect"], rows);
        let potion = ask::until(console, "Which potion? (1-3, back)", |answer| {
            let potion = ask::parse_item(answer).filter(|item| Item::POTIONS.contains(item));
            potion.ok_or_else(|| "Please answer strength, resilience, healing or back.".to_string())
        })?;

        world.give_potion(self.agent, potion, &mut self.mine)?;
        let effect = match potion {
            Item::Strength => format!("ATK is now {}.", decimal(self.mine.atk)),
            Item::Resilience => format!("DEF is now {}.", decimal(self.mine.def)),
            _ => format!("HP is now {}.", self.mine.hp),
        };
        console.say_in(Style::Green, format!("Your monster drinks it. {effect}"));
        Ok(())
    }

    fn throw_ball(&mut self, game: &mut Game<'_>) -> Screen<Option<Outcome>> {
        if self.in_arena {
            return Err(Refusal::BallInArena.into());
        }
        let caught = game
            .world
            .throw_ball(self.agent, &self.enemy.monster, &mut game.rng)?;
        let chance = battle::catch_percent(&self.enemy.monster);
        game.console
            .say(format!("You throw a ball, with a {chance}% chance."));
        if caught {
            return Ok(Some(Outcome::Caught));
        }
        game.console.say("It breaks free!");
        Ok(self.enemy_attacks(game))
    }

    fn show_bars(&self, console: &mut Console<'_>) {
        let sides = [
            ("Enemy", &self.enemy, Style::Red),
            ("You  ", &self.mine, Style::Green),
        ];
        let width = self.enemy.max_hp.max(self.mine.max_hp).to_string().len();
        for (side, fighter, style) in sides {
            let Fighter {
                hp,
                max_hp,
                monster,
                ..
            } = fighter;
            // The gaps are rounded down, so a monster that stands never has an empty bar.
            let gaps = BAR_WIDTH * (max_hp - hp) / max_hp;
            let bar = "#".repeat((BAR_WIDTH - gaps) as usize) + &"-".repeat(gaps as usize);
            let name = &monster.species.name;
            console.say_in(
                style,
                format!("  {side} [{bar}] {hp:>width$}/{max_hp:<width$}  {name}"),
            );
        }
    }
}

fn explain(hit: Hit, attacker: &Fighter, target: &Fighter) -> String {
    let (atk, def) = (decimal(attacker.atk), decimal(target.def));
    let Hit { roll, damage } = hit;
    format!(
        "ATK {atk} x {roll}% roll, DEF blocks {def}% = {damage} damage, {} HP left.",
        target.hp
    )
}

/// 2500 hundredths is `25`, and 1050 is `10.5`.
fn decimal(hundredths: u64) -> String {
    let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_string()
}
