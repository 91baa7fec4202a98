//! The game's main loop. It asks for a command, and opens the screen for that command.

use super::game::{Game, Visitor};
use super::leave::Leave;
use super::{accounts, arena, ask, battle, help, inventory, jackpot, lab};
use super::{monster_admin, recovery, saving, shop, shop_admin};
use crate::console::{InputMode, Style};
use crate::error::{Error, Stop};

#[derive(Debug, Clone, Copy)]
pub enum Command {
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

/// Plays until `exit` or the end of the input. It calls `handle` with each command. `handle` calls
/// [`run_command`], and may also do more, such as checking a mission of `--story`.
pub fn play(
    mut game: Game<'_>,
    mut handle: impl FnMut(&mut Game<'_>, &str) -> Result<(), Leave>,
) -> Result<(), Error> {
    game.say("Welcome to O.W.C.A.! Help Agent P save Danville from Dr. Asep Spakbor.");
    game.say(format!("Opened {}. {}", game.save.title(), help::HELP_HINT));
    let about_coins = "OC means O.W.C.A. Coin, the money of this game.";
    game.console.say_on_terminal(about_coins);
    let result = recovery::offer_recovery(&mut game);
    return_to_prompt(&mut game, result)?;
    while !game.is_over {
        let result = ask_command(&mut game).and_then(|answer| handle(&mut game, &answer));
        return_to_prompt(&mut game, result)?;
    }
    game.say("Goodbye.");
    game.console.flush()
}

/// Handles the result of a command, before the game asks for the next command. If the input has
/// ended, each menu returns that as an error, and the error finally arrives here.
fn return_to_prompt(game: &mut Game<'_>, result: Result<(), Leave>) -> Result<(), Error> {
    match game.finish_screen(result) {
        Ok(()) => Ok(()),
        Err(Stop::EndOfInput) => saving::handle_input_end(game),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn ask_command(game: &mut Game<'_>) -> Result<String, Leave> {
    game.say("");
    let question = format!("Command? [{}]", who_is_playing(game));
    let answer = game.console.ask(&question, InputMode::Open)?;
    if answer.is_empty() || ask::is_back(&answer) {
        return Err(Leave::Back);
    }
    Ok(answer)
}

pub fn run_command(game: &mut Game<'_>, answer: &str) -> Result<(), Leave> {
    match parse(answer) {
        Some(command) => open_screen(game, command),
        None => print_error(game, "Unknown command."),
    }
}

fn who_is_playing(game: &Game<'_>) -> String {
    match game.visitor {
        Visitor::Guest => "guest".to_string(),
        Visitor::Agent(id) => {
            let agent = game.world.user(id);
            format!("{}, {} OC", agent.name, agent.oc)
        }
        Visitor::Admin(id) => format!("{}, admin", game.world.user(id).name),
    }
}

pub fn parse(answer: &str) -> Option<Command> {
    match ask::normalize(answer).as_str() {
        "help" | "menu" => Some(Command::Help),
        "register" => Some(Command::Register),
        "login" => Some(Command::Login),
        "logout" => Some(Command::Logout),
        "inventory" => Some(Command::Inventory),
        "battle" => Some(Command::Battle),
        "arena" => Some(Command::Arena),
        "shop" => Some(Command::Shop),
        "laboratory" | "lab" => Some(Command::Laboratory),
        "jackpot" => Some(Command::Jackpot),
        "shop management" => Some(Command::ShopManagement),
        "monster" | "monster management" => Some(Command::MonsterManagement),
        "save" => Some(Command::Save),
        "exit" => Some(Command::Exit),
        _ => None,
    }
}

/// Runs a command, if the current player may use it. `match` takes the first pattern that fits, so
/// the last three patterns get every command that is not allowed.
fn open_screen(game: &mut Game<'_>, command: Command) -> Result<(), Leave> {
    match (command, game.visitor) {
        (Command::Help, _) => help::show(game),
        (Command::Register, Visitor::Guest) => accounts::register(game),
        (Command::Login, Visitor::Guest) => accounts::log_in(game),
        (Command::Logout, Visitor::Agent(_) | Visitor::Admin(_)) => accounts::log_out(game),
        (Command::Inventory, Visitor::Agent(agent)) => inventory::browse(game, agent),
        (Command::Battle, Visitor::Agent(agent)) => battle::enter(game, agent),
        (Command::Arena, Visitor::Agent(agent)) => arena::enter(game, agent),
        (Command::Shop, Visitor::Agent(agent)) => shop::menu(game, agent),
        (Command::Laboratory, Visitor::Agent(agent)) => lab::enter(game, agent),
        (Command::Jackpot, Visitor::Agent(agent)) => jackpot::enter(game, agent),
        (Command::Shop | Command::ShopManagement, Visitor::Admin(_)) => shop_admin::menu(game),
        (Command::MonsterManagement, Visitor::Admin(_)) => monster_admin::menu(game),
        (Command::Save, _) => saving::save(game),
        (Command::Exit, _) => saving::exit(game),
        (_, Visitor::Guest) => print_error(game, "A guest cannot do that."),
        (_, Visitor::Agent(_)) => print_error(game, "An agent cannot do that."),
        (_, Visitor::Admin(_)) => print_error(game, "An admin cannot do that."),
    }
}

fn print_error(game: &mut Game<'_>, complaint: &str) -> Result<(), Leave> {
    game.say_styled(Style::Red, format!("{complaint} {}", help::HELP_HINT));
    Ok(())
}
