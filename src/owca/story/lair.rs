//! The screen for the story's last fight, in Dr. Spakbor's lair (his secret home).

use super::finale::{EnemyMove, Finale, FinaleMove};
use super::script;
use crate::console::Style;
use crate::owca::rules::{fight::Event, fighter::Fighter, world::UserId};
use crate::owca::screens::{ask, fight, game::Game, leave::Leave, show};

const QUESTION: &str = "Your move? (1 attack, 2 potion, 3 quit, 4 guard, 5 switch)";
const ANSWERS: [(FinaleAnswer, &[&str]); 5] = [
    (FinaleAnswer::Play(FinaleMove::Attack), &["attack", "1"]),
    (FinaleAnswer::Potion, &["potion", "2", "use potion"]),
    (FinaleAnswer::Quit, &["quit", "3"]),
    (FinaleAnswer::Play(FinaleMove::Guard), &["guard", "4"]),
    (FinaleAnswer::Play(FinaleMove::Switch), &["switch", "5"]),
];

#[derive(Debug, Clone, Copy)]
enum FinaleAnswer {
    Play(FinaleMove),
    Potion,
    Quit,
}

/// Plays the last fight, and returns `Ok` only if the agent wins. Otherwise the agent gets back all
/// the potions that were used.
pub fn enter(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    script::say_lines(game, script::LAIR_TEXT);
    ask::confirm(&mut game.console, "Ring the bell?")?;
    let items = game.world.items.clone();
    let result = fight_all_enemies(game, agent);
    if result.is_err() {
        game.world.items = items;
    }
    result
}

fn fight_all_enemies(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let mut finale = Finale::new(game.world.owned_monsters(agent));
    let mut tip = "heal hurt monsters, and buy levels in the laboratory.";
    for entrance in script::ENEMY_INTROS {
        script::say_lines(game, entrance);
        let enemies = finale.enemies.len();
        show::card(&mut game.console, &finale.enemies[0].monster);
        while finale.enemies.len() == enemies {
            let chosen = ask_move(game, agent, &mut finale)?;
            match (finale.enemy_move, chosen) {
                (EnemyMove::Ray, FinaleMove::Switch) => {
                    game.say("The ray fries an empty patch of floor.")
                }
                (EnemyMove::Ray, FinaleMove::Attack) => {
                    tip = "switch away from the RAY, or else guard."
                }
                (EnemyMove::Smash, FinaleMove::Guard) => {
                    game.say("CLANG! Your monster blocks most of it.")
                }
                (EnemyMove::Smash, _) => tip = "guard against a SMASH to get a free round.",
                _ => {}
            }
            for event in finale.play(chosen, &mut game.rng) {
                fight::show_event(&mut game.console, event);
                if matches!(event, Event::EnemyHit(hit) if hit.hp_left == 0) {
                    game.say_styled(Style::Red, "Your monster is down!");
                }
            }
            if finale.is_lost() {
                script::say_lines(game, script::DEFEAT_TEXT);
                game.say_styled(Style::Bold, format!("Tip: {tip}"));
                return Err(Leave::Back);
            }
        }
    }
    Ok(())
}

/// Asks until the player chooses attack, guard or switch. The player may also let the monster drink
/// a potion. That does not use the turn, so the question is then asked again.
fn ask_move(game: &mut Game<'_>, agent: UserId, finale: &mut Finale) -> Result<FinaleMove, Leave> {
    loop {
        show_round(game, finale);
        match ask::choice(&mut game.console, QUESTION, &ANSWERS)? {
            FinaleAnswer::Play(FinaleMove::Switch) if !finale.can_switch() => {
                game.say("Nobody is left.")
            }
            FinaleAnswer::Play(chosen) => return Ok(chosen),
            FinaleAnswer::Potion => {
                let result = drink(game, agent, &mut finale.team[0]);
                // Do not update the recovery copy here. So if the player stops the fight with
                // Ctrl-C, the copy still has all the potions.
                game.print_any_refusal(result)?;
            }
            FinaleAnswer::Quit => return Err(Leave::Back),
        }
    }
}

fn show_round(game: &mut Game<'_>, finale: &Finale) {
    game.say("");
    fight::show_hp_bars(&mut game.console, &finale.team[0], &finale.enemies[0]);
    for (place, fighter) in ["Next", "Then"].iter().zip(&finale.team[1..]) {
        let (name, hp) = (&fighter.monster.species.name, fighter.hp);
        game.say(format!("  {place}  {name}, {hp} HP"));
    }
    let shout = match finale.enemy_move {
        EnemyMove::Jab => "\"Jab!\" An ordinary hit is coming.",
        EnemyMove::Smash => "\"Now... SMASH!\" A huge hit is coming.",
        EnemyMove::Ray => "\"Fire the RAY!\" A huge hit is aimed at the monster in front.",
        EnemyMove::Rant => "\"Guarding? Is that ALLOWED?\" He looks it up, and gives no order.",
    };
    game.say_styled(Style::Bold, shout);
}

fn drink(game: &mut Game<'_>, agent: UserId, fighter: &mut Fighter) -> Result<(), Leave> {
    let potion = fight::ask_potion(game, agent)?;
    game.world.require_item(agent, potion)?;
    fight::show_event(&mut game.console, Event::Drank(fighter.drink(potion)?));
    Ok(game.world.use_item(agent, potion)?)
}
