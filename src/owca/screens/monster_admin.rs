//! Monster management (F13).

use super::{ask, show, Game, Leave, Screen};
use crate::console::Style;
use crate::owca::rules::{Refusal, Stats, MAX_DEF, MAX_NUMBER};

type Action = fn(&mut Game<'_>) -> Screen;

const ACTIONS: [(Action, &[&str]); 2] = [(list, &["list", "1"]), (add, &["add", "2"])];

pub(super) fn menu(game: &mut Game<'_>) -> Screen {
    loop {
        let question = "Monster management? (1 list, 2 add, back)";
        let action = ask::choice(&mut game.console, question, &ACTIONS)?;
        game.catch(action)?;
    }
}

fn list(game: &mut Game<'_>) -> Screen {
    if game.world.species.rows.is_empty() {
        return Err(Refusal::NoSpecies.into());
    }
    show::species(&mut game.console, game.world.species.iter());
    Ok(())
}

fn add(game: &mut Game<'_>) -> Screen {
    let Game { console, world, .. } = game;
    // A name is plain text, so it is a blank that leaves, and not `back`.
    let name = console.ask_until("Name? (blank leaves)", |answer| match answer {
        "" => Ok(None),
        name => world
            .check_species_name(name)
            .map(|()| Some(name.to_string())),
    })?;
    let name = name.ok_or(Leave::Back)?;
    let atk = ask::number(console, "ATK?", 1, MAX_NUMBER)?;
    let def = ask::number(console, &format!("DEF? (0-{MAX_DEF})"), 0, MAX_DEF)?;
    let hp = ask::number(console, "HP?", 1, MAX_NUMBER)?;
    ask::confirm(
        console,
        &format!("Add {name}: ATK {atk}, DEF {def}, HP {hp}?"),
    )?;
    let id = world.add_species(name.clone(), Stats { atk, def, hp })?;
    console.say_in(Style::Green, format!("{name} is species {}.", id.0));
    Ok(())
}
