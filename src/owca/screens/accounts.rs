//! Register (F01), login (F02) and logout (F03).

use super::{ask, password, show, Game, Screen, Visitor};
use crate::console::{Style, Typing};
use crate::owca::rules::{Monster, Role};

pub(super) fn register(game: &mut Game<'_>) -> Screen {
    game.console
        .say("Your password is stored as plain text. Do not use one from anywhere else.");
    let (name, password) = credentials(game)?;
    let applicant = game.world.applicant(name, password)?;
    let starter = choose_starter(game)?;
    game.visitor = Visitor::Agent(applicant.id);
    game.console.say_in(
        Style::Green,
        format!("Welcome, Agent {}! Now try a battle.", applicant.name),
    );
    game.world.register(applicant, &starter);
    Ok(())
}

pub(super) fn log_in(game: &mut Game<'_>) -> Screen {
    let (name, password) = credentials(game)?;
    let id = game.world.log_in(&name, &password)?;
    let role = game.world.user(id).role;
    if role == Role::Agent
        && game.world.monsters_of(id).is_empty()
        && !game.world.starters().is_empty()
    {
        let starter = choose_starter(game)?;
        game.world.give_monster(id, &starter);
    }
    let (visitor, rank) = match role {
        Role::Agent => (Visitor::Agent(id), "Agent"),
        Role::Admin => (Visitor::Admin(id), "Admin"),
    };
    game.visitor = visitor;
    game.console
        .say_in(Style::Green, format!("Welcome back, {rank} {name}!"));
    Ok(())
}

pub fn log_out(game: &mut Game<'_>) {
    game.visitor = Visitor::Guest;
    game.console.say("Logged out.");
}

/// Both are plain text: somebody may be called `back`.
fn credentials(game: &mut Game<'_>) -> Screen<(String, String)> {
    let name = game.console.ask("Username?", Typing::Open)?;
    Ok((name, password::ask(&mut game.console)?))
}

fn choose_starter(game: &mut Game<'_>) -> Screen<Monster> {
    let mut starters = game.world.starters();
    show::monsters(&mut game.console, &starters);
    let index = ask::entry(&mut game.console, "Which starter?", starters.len())?;
    show::card(&mut game.console, &starters[index]);
    Ok(starters.remove(index))
}
