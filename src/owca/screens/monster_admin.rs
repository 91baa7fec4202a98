//! Monster management (feature F13): the admin lists the species, or adds a new one.

use super::game::Game;
use super::leave::Leave;
use super::{ask, show};
use crate::console::{InputMode, Style};
use crate::owca::rules::monster::{Stats, MAX_DEF};
use crate::owca::rules::monster_admin::{ATK_RANGE, DEF_RANGE, HP_RANGE};

#[derive(Debug, Clone, Copy)]
enum SpeciesAction {
    List,
    Add,
}

const ACTIONS: [(SpeciesAction, &[&str]); 2] = [
    (SpeciesAction::List, &["list", "1"]),
    (SpeciesAction::Add, &["add", "2"]),
];

pub fn menu(game: &mut Game<'_>) -> Result<(), Leave> {
    loop {
        let question = "Monster management? (1 list, 2 add, back)";
        let result = match ask::choice(&mut game.console, question, &ACTIONS)? {
            SpeciesAction::List => list_species(game),
            SpeciesAction::Add => add_species(game),
        };
        game.finish_screen(result)?;
    }
}

fn list_species(game: &mut Game<'_>) -> Result<(), Leave> {
    let species = game.world.require_species()?;
    show::species(&mut game.console, species);
    Ok(())
}

fn add_species(game: &mut Game<'_>) -> Result<(), Leave> {
    let name = ask_name(game)?;
    let console = &mut game.console;
    let atk = ask::number(console, "ATK?", ATK_RANGE)?;
    let def = ask::number(console, &format!("DEF? (0-{MAX_DEF})"), DEF_RANGE)?;
    let hp = ask::number(console, "HP?", HP_RANGE)?;
    let question = format!("Add {name}: ATK {atk}, DEF {def}, HP {hp}?");
    ask::confirm(console, &question)?;
    let id = game.world.add_species(&name, Stats { atk, def, hp })?;
    game.say_styled(Style::Green, format!("{name} is species {}.", id.0));
    Ok(())
}

/// Asks for the name of a new species. `back` is a valid name, so here the player cancels with a
/// blank answer.
fn ask_name(game: &mut Game<'_>) -> Result<String, Leave> {
    loop {
        let name = game.console.ask("Name? (blank leaves)", InputMode::Open)?;
        if name.is_empty() {
            return Err(Leave::Back);
        }
        match game.world.check_species_name(&name) {
            Ok(()) => return Ok(name),
            Err(refusal) => game.say_styled(Style::Red, refusal.to_string()),
        }
    }
}
