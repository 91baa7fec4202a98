//! The command `help` (feature F04). It lists the commands for a guest, an agent or an admin.

use super::game::{Game, Visitor};
use super::leave::Leave;

pub const HELP_HINT: &str = "Type help to see what you can do.";

const GUEST_HELP: &str = "\
Commands for a guest:
  register    become an agent and choose your first monster
  login       come back as an agent or an admin";

const AGENT_HELP: &str = "\
Commands for an agent:
  inventory   look at your OC, monsters and items
  battle      fight a wild monster, for OC or to catch it
  arena       fight five stages in a row, for a bigger prize
  shop        buy monsters and items
  laboratory  pay to raise a monster's level
  jackpot     try your luck, at a price
  logout      become a guest again";

const ADMIN_HELP: &str = "\
Commands for an admin:
  shop        choose what is on sale, its stock and its price
  monster     list the species, or add one
  logout      become a guest again";

const COMMON_HELP: &str = "  save        keep the world in a folder
  exit        leave the game
  help        show this list";

pub fn show(game: &mut Game<'_>) -> Result<(), Leave> {
    let (commands, advice) = match game.visitor {
        Visitor::Guest => (GUEST_HELP, "New here? Type register, then battle."),
        Visitor::Agent(_) => (
            AGENT_HELP,
            "Battle for OC, spend it in the laboratory, then try the arena.",
        ),
        Visitor::Admin(_) => (
            ADMIN_HELP,
            "A new species appears in the wild at once, and in the shop when you add it.",
        ),
    };
    for line in commands.lines().chain(COMMON_HELP.lines()) {
        game.say(line);
    }
    game.say(advice);
    game.say("Type one valid answer a line, as each question shows. Type back to leave one.");
    Ok(())
}
