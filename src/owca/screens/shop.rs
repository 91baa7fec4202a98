//! The shop as an agent sees it (F10).

use super::{ask, shelves, Game, Screen};
use crate::console::Style;
use crate::owca::rules::{Goods, UserId, MAX_NUMBER};

#[derive(Clone, Copy)]
enum Action {
    List,
    Buy,
}

const ACTIONS: [(Action, &[&str]); 2] = [
    (Action::List, &["list", "lihat"]),
    (Action::Buy, &["buy", "beli"]),
];

pub(super) fn menu(game: &mut Game<'_>, agent: UserId) -> Screen {
    loop {
        let question = format!(
            "Shop, with {} OC? (list, buy, back)",
            game.world.user(agent).oc
        );
        match ask::choice(&mut game.console, &question, &ACTIONS)? {
            Action::List => game.catch(shelves::list)?,
            Action::Buy => game.catch(|game| buy(game, agent))?,
        };
    }
}

fn buy(game: &mut Game<'_>, agent: UserId) -> Screen {
    let offer = shelves::choose_offer(game)?;
    let quantity = match offer.goods {
        Goods::Monster(_) => 1,
        _ => ask::number(&mut game.console, "How many?", 1, MAX_NUMBER)?,
    };
    game.world.buy(agent, &offer, quantity)?;
    let (name, cost) = (game.world.name_of(&offer.goods), offer.price * quantity);
    game.console.say_in(
        Style::Green,
        format!("You bought {quantity} x {name} for {cost} OC."),
    );
    Ok(())
}
