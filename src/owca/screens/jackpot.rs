//! The jackpot machine.

use super::{ask, show, Game, Screen};
use crate::console::Style;
use crate::owca::rules::jackpot::{Prize, COLLECTOR_PRIZE, SPIN_PRICE, SYMBOLS};
use crate::owca::rules::UserId;

pub(super) fn enter(game: &mut Game<'_>, agent: UserId) -> Screen {
    let Game {
        console,
        world,
        rng,
        ..
    } = game;
    console.say(format!(
        "A spin costs {SPIN_PRICE} OC and pays what its three reels show."
    ));
    let rows = SYMBOLS.map(|symbol| row![symbol.name, symbol.percent, symbol.oc]);
    show::table(console, row!["Symbol", "Chance %", "OC"], rows);
    console.say(format!(
        "Three alike win a new monster instead, or {COLLECTOR_PRIZE} OC if you own them all."
    ));
    loop {
        ask::confirm(
            console,
            &format!("You have {} OC. Spin?", world.user(agent).oc),
        )?;
        let spin = world.spin(agent, rng)?;
        console.say(format!(
            "  [ {} ]",
            spin.reels.map(|symbol| symbol.name).join(" | ")
        ));
        match spin.prize {
            Prize::Coins(oc) => console.say(format!("You win {oc} OC.")),
            Prize::Collector => console.say_in(
                Style::Green,
                format!("Jackpot! You win {COLLECTOR_PRIZE} OC."),
            ),
            Prize::Monster(monster) => {
                console.say_in(Style::Green, "Jackpot! You win a monster.");
                show::card(console, &monster);
            }
        }
    }
}
