//! The command `jackpot`: a game of luck, in which an agent pays coins and may win a prize.

use super::game::Game;
use super::leave::Leave;
use super::{ask, show};
use crate::console::Style;
use crate::owca::rules::jackpot::{Prize, Spin, ALL_SPECIES_PRIZE, SPIN_PRICE, SYMBOLS};
use crate::owca::rules::world::UserId;

pub fn enter(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    show_prizes(game);
    // The loop has no `break`. The `?` after `confirm` returns from the function if the player
    // answers no. The `?` after `spin` returns if the player has too few coins.
    loop {
        let oc = game.world.user(agent).oc;
        ask::confirm(&mut game.console, &format!("You have {oc} OC. Spin?"))?;
        let spin = game.world.spin(agent, &mut game.rng)?;
        show_spin(game, &spin);
        game.update_recovery_copy();
    }
}

fn show_prizes(game: &mut Game<'_>) {
    game.say(format!(
        "A spin costs {SPIN_PRICE} OC and pays what its three reels show."
    ));
    let mut rows = vec![row!["Symbol", "Chance %", "OC"]];
    for symbol in SYMBOLS {
        rows.push(row![symbol.name, symbol.percent, symbol.oc]);
    }
    show::table(&mut game.console, &rows);
    game.say(format!(
        "Three alike win a new monster instead, or {ALL_SPECIES_PRIZE} OC if you own them all."
    ));
}

fn show_spin(game: &mut Game<'_>, spin: &Spin) {
    let names = spin.reels.map(|symbol| symbol.name);
    game.say(format!("  [ {} ]", names.join(" | ")));
    match &spin.prize {
        Prize::Coins(oc) => game.say(format!("You win {oc} OC.")),
        Prize::Collector => {
            let news = format!("Jackpot! You win {ALL_SPECIES_PRIZE} OC.");
            game.say_styled(Style::Green, news);
        }
        Prize::Monster(monster) => {
            game.say_styled(Style::Green, "Jackpot! You win a monster.");
            show::card(&mut game.console, monster);
        }
    }
}
