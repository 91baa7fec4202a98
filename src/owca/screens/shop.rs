//! The command `shop` for agents (feature F10): listing products and buying them.

use super::game::Game;
use super::leave::Leave;
use super::{ask, shelves};
use crate::console::Style;
use crate::owca::rules::shop::QUANTITY_RANGE;
use crate::owca::rules::world::UserId;

#[derive(Debug, Clone, Copy)]
enum ShopAction {
    List,
    Buy,
}

const ACTIONS: [(ShopAction, &[&str]); 2] = [
    (ShopAction::List, &["list", "lihat"]),
    (ShopAction::Buy, &["buy", "beli"]),
];

pub fn menu(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    loop {
        let oc = game.world.user(agent).oc;
        let question = format!("Shop, with {oc} OC? (list, buy, back)");
        // `back` at this question leaves the shop. `back` at a later question, such as "How many?",
        // returns to this menu.
        let result = match ask::choice(&mut game.console, &question, &ACTIONS)? {
            ShopAction::List => shelves::list_shelf(game),
            ShopAction::Buy => buy(game, agent),
        };
        game.finish_screen(result)?;
    }
}

fn buy(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    let listing = shelves::choose_listing(game)?;
    let quantity = match listing.product.fixed_quantity() {
        Some(quantity) => quantity,
        None => ask::number(&mut game.console, "How many?", QUANTITY_RANGE)?,
    };
    let cost = game.world.buy(agent, &listing, quantity)?;
    let name = listing.product.name();
    let receipt = format!("You bought {quantity} x {name} for {cost} OC.");
    game.say_styled(Style::Green, receipt);
    Ok(())
}
