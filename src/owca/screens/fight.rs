//! The screen for one fight, in a battle or in the arena. In each round it asks for a move, passes
//! the move to the rules, and prints the events that the rules return.

use super::game::Game;
use super::leave::Leave;
use super::{ask, show};
use crate::console::{Console, Style};
use crate::error::Stop;
use crate::owca::rules::fight::{Ending, Event, Fight, Move};
use crate::owca::rules::fighter::{Boost, Fighter, Hit};
use crate::owca::rules::item::Item;
use crate::owca::rules::monster::Monster;
use crate::owca::rules::world::UserId;

const HP_BAR_WIDTH: u64 = 20;

/// The player's answer to "Your move?". After the answer `potion`, the game must still ask which
/// potion. So that answer is not a complete `Move` yet.
#[derive(Debug, Clone, Copy)]
enum Answer {
    Play(Move),
    Potion,
}

const ANSWERS: [(Answer, &[&str]); 5] = [
    (Answer::Play(Move::Attack), &["attack", "1"]),
    (Answer::Potion, &["potion", "2", "use potion"]),
    (Answer::Play(Move::Quit), &["quit", "3"]),
    (Answer::Play(Move::Ball), &["ball", "4"]),
    (Answer::Play(Move::Auto), &["auto", "5"]),
];

pub fn choose_monster(game: &mut Game<'_>, agent: UserId) -> Result<Monster, Leave> {
    let monsters = game.world.require_monsters(agent)?;
    show::monsters(&mut game.console, &monsters);
    let index = ask::list_index(&mut game.console, "Who fights?", monsters.len())?;
    Ok(monsters[index].clone())
}

/// Plays rounds until the fight is over.
pub fn play(game: &mut Game<'_>, fight: &mut Fight) -> Result<(), Stop> {
    loop {
        let result = play_round(game, fight);
        game.finish_screen(result)?;
        if let Some(ending) = fight.ending {
            show_ending(&mut game.console, ending, &fight.enemy.monster);
            return Ok(());
        }
    }
}

fn play_round(game: &mut Game<'_>, fight: &mut Fight) -> Result<(), Leave> {
    game.say("");
    show_hp_bars(&mut game.console, &fight.mine, &fight.enemy);
    let chosen = ask_move(game, fight.agent)?;
    for event in fight.play(chosen, &mut game.world, &mut game.rng)? {
        show_event(&mut game.console, event);
    }
    Ok(())
}

fn ask_move(game: &mut Game<'_>, agent: UserId) -> Result<Move, Leave> {
    let question = "Your move? (1 attack, 2 potion, 3 quit, 4 ball, 5 auto)";
    match ask::choice(&mut game.console, question, &ANSWERS) {
        Ok(Answer::Play(chosen)) => Ok(chosen),
        Ok(Answer::Potion) => Ok(Move::Drink(ask_potion(game, agent)?)),
        Err(Leave::Back) => Ok(Move::Quit),
        Err(other) => Err(other),
    }
}

pub fn ask_potion(game: &mut Game<'_>, agent: UserId) -> Result<Item, Leave> {
    game.world.require_a_potion(agent)?;
    let mut rows = vec![row!["No", "Potion", "Have", "Effect"]];
    for potion in Item::POTIONS {
        let have = game.world.quantity(agent, potion);
        rows.push(row![potion.number(), potion.name(), have, potion.effect()]);
    }
    show::table(&mut game.console, &rows);
    ask::until(&mut game.console, "Which potion? (1-3, back)", parse_potion)
}

fn parse_potion(answer: &str) -> Result<Item, String> {
    match ask::parse_item(answer) {
        Some(item) if Item::POTIONS.contains(&item) => Ok(item),
        _ => Err("Please answer strength, resilience, healing or back.".to_string()),
    }
}

pub fn show_event(console: &mut Console<'_>, event: Event) {
    match event {
        Event::YouHit(hit) => console.say(format!("You hit:    {}", describe_hit(hit))),
        Event::EnemyHit(hit) => console.say(format!("Enemy hits: {}", describe_hit(hit))),
        Event::Drank(boost) => console.say_styled(Style::Green, describe_boost(boost)),
        Event::Threw { percent } => {
            console.say(format!("You throw a ball, with a {percent}% chance."));
        }
        Event::BrokeFree => console.say("It breaks free!"),
    }
}

fn show_ending(console: &mut Console<'_>, ending: Ending, enemy: &Monster) {
    let name = &enemy.species.name;
    match ending {
        Ending::Won => console.say_styled(Style::Green, format!("You beat {name}!")),
        Ending::Caught => console.say_styled(Style::Green, format!("You caught {name}!")),
        Ending::Lost => console.say_styled(Style::Red, format!("You lost to {name}.")),
        Ending::Quit => console.say("You leave the fight."),
    }
}

pub fn show_hp_bars(console: &mut Console<'_>, mine: &Fighter, enemy: &Fighter) {
    let digits = enemy.max_hp.max(mine.max_hp).to_string().len();
    console.say_styled(Style::Red, format!("  Enemy {}", hp_bar(enemy, digits)));
    console.say_styled(Style::Green, format!("  You   {}", hp_bar(mine, digits)));
}

/// A health bar, such as `[################----]  82/108  Cindercub`. Spaces are added to make each
/// number `digits` characters wide.
fn hp_bar(fighter: &Fighter, digits: usize) -> String {
    let (hp, max_hp) = (fighter.hp, fighter.max_hp);
    // `gaps` is the number of `-` signs. The division rounds it down, so a monster with any HP has
    // at least one `#`.
    let gaps = HP_BAR_WIDTH * (max_hp - hp) / max_hp;
    let full = "#".repeat((HP_BAR_WIDTH - gaps) as usize);
    let empty = "-".repeat(gaps as usize);
    let name = &fighter.monster.species.name;
    format!("[{full}{empty}] {hp:>digits$}/{max_hp:<digits$}  {name}")
}

fn describe_hit(hit: Hit) -> String {
    let (atk, def) = (format_decimal(hit.atk), format_decimal(hit.def));
    let (roll, damage, hp) = (hit.roll, hit.damage, hit.hp_left);
    format!("ATK {atk} x {roll}% roll, DEF blocks {def}% = {damage} damage, {hp} HP left.")
}

fn describe_boost(boost: Boost) -> String {
    let (stat, value) = match boost {
        Boost::Atk(atk) => ("ATK", format_decimal(atk)),
        Boost::Def(def) => ("DEF", format_decimal(def)),
        Boost::Hp(hp) => ("HP", hp.to_string()),
    };
    format!("Your monster drinks it. {stat} is now {value}.")
}

/// Formats a number of hundredths as a decimal number: 2500 becomes `25`, and 1050 becomes `10.5`.
fn format_decimal(hundredths: u64) -> String {
    let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_string()
}
