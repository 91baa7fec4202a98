//! The command prompt: who may type which command.

use super::{
    accounts, arena, battle, help, inventory, jackpot, lab, monster_admin, saving, shop, shop_admin,
};
use super::{ask, Game, Screen, Visitor};
use crate::console::{Stop, Style, Typing};
use crate::program::Error;

#[derive(Clone, Copy)]
enum Command {
    Help,
    Register,
    Login,
    Logout,
    Inventory,
    Battle,
    Arena,
    Shop,
    Laboratory,
    Jackpot,
    ShopManagement,
    MonsterManagement,
    Save,
    Exit,
}

/// Plays until `exit` or the end of the input.
pub fn play(mut game: Game<'_>, opened: &str) -> Result<(), Error> {
    game.console
        .say("Welcome to O.W.C.A.! Help Agent P save Danville from Dr. Asep Spakbor.");
    game.console.say(format!("Opened {opened}. {}", help::HINT));
    let mut next = Next::Prompt;
    while next == Next::Prompt {
        next = match game.catch(next_command) {
            Ok(next) => next.unwrap_or(Next::Prompt),
            Err(Stop::EndOfInput) => saving::end_of_input(&mut game)?,
            Err(Stop::Failed(error)) => return Err(error),
        };
    }
    game.console.say("Goodbye.");
    game.console.flush()
}

/// What comes after a command.
#[derive(PartialEq)]
pub enum Next {
    Prompt,
    Exit,
}

fn next_command(game: &mut Game<'_>) -> Screen<Next> {
    let who = match game.visitor {
        Visitor::Guest => "guest".to_string(),
        Visitor::Agent(id) => {
            format!(
                "{}, {} OC",
                game.world.user(id).name,
                game.world.user(id).oc
            )
        }
        Visitor::Admin(id) => format!("{}, admin", game.world.user(id).name),
    };
    game.console.say("");
    let answer = game
        .console
        .ask(&format!("Command? [{who}]"), Typing::Open)?;
    if let Some(command) = parse(&answer) {
        return run(game, command);
    }
    if !answer.is_empty() && !ask::is_back(&answer) {
        game.console
            .say_in(Style::Red, format!("Unknown command. {}", help::HINT));
    }
    Ok(Next::Prompt)
}

fn parse(answer: &str) -> Option<Command> {
    let words: Vec<&str> = answer.split_whitespace().collect();
    Some(match words.join(" ").to_lowercase().as_str() {
        "help" | "menu" => Command::Help,
        "register" => Command::Register,
        "login" => Command::Login,
        "logout" => Command::Logout,
        "inventory" => Command::Inventory,
        "battle" => Command::Battle,
        "arena" => Command::Arena,
        "shop" => Command::Shop,
        "laboratory" | "lab" => Command::Laboratory,
        "jackpot" => Command::Jackpot,
        "shop management" => Command::ShopManagement,
        "monster" | "monster management" => Command::MonsterManagement,
        "save" => Command::Save,
        "exit" => Command::Exit,
        _ => return None,
    })
}

fn run(game: &mut Game<'_>, command: Command) -> Screen<Next> {
    match (command, game.visitor) {
        (Command::Help, _) => help::show(game),
        (Command::Register, Visitor::Guest) => accounts::register(game)?,
        (Command::Login, Visitor::Guest) => accounts::log_in(game)?,
        (Command::Logout, Visitor::Agent(_) | Visitor::Admin(_)) => accounts::log_out(game),
        (Command::Inventory, Visitor::Agent(agent)) => inventory::browse(game, agent)?,
        (Command::Battle, Visitor::Agent(agent)) => battle::enter(game, agent)?,
        (Command::Arena, Visitor::Agent(agent)) => arena::enter(game, agent)?,
        (Command::Shop, Visitor::Agent(agent)) => shop::menu(game, agent)?,
        (Command::Laboratory, Visitor::Agent(agent)) => lab::enter(game, agent)?,
        (Command::Jackpot, Visitor::Agent(agent)) => jackpot::enter(game, agent)?,
        (Command::Shop | Command::ShopManagement, Visitor::Admin(_)) => shop_admin::menu(game)?,
        (Command::MonsterManagement, Visitor::Admin(_)) => monster_admin::menu(game)?,
        (Command::Save, _) => saving::save(game)?,
        (Command::Exit, _) => return saving::exit(game),
        (_, visitor) => {
            let who = match visitor {
                Visitor::Guest => "A guest",
                Visitor::Agent(_) => "An agent",
                Visitor::Admin(_) => "An admin",
            };
            game.console
                .say_in(Style::Red, format!("{who} cannot do that. {}", help::HINT));
        }
    }
    Ok(Next::Prompt)
}
