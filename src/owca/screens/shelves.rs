//! Showing the shop's two shelves and choosing from them, for agents and the admin alike.

use super::{ask, show, Game, Screen};
use crate::console::Console;
use crate::owca::rules::{Goods, Offer, Refusal, SpeciesId, Stats};

#[derive(Clone, Copy)]
pub enum Kind {
    Monster,
    Item,
}

const KINDS: [(Kind, &[&str]); 2] = [
    (Kind::Monster, &["monster"]),
    (Kind::Item, &["item", "potion"]),
];

pub const NOT_LISTED: &str = "That is not in the list.";

pub(super) fn list(game: &mut Game<'_>) -> Screen {
    let kind = ask_kind(&mut game.console)?;
    show_shelf(game, kind)?;
    Ok(())
}

/// Asks for a kind, shows its shelf, and asks for something on it.
pub(super) fn choose_offer(game: &mut Game<'_>) -> Screen<Offer> {
    let kind = ask_kind(&mut game.console)?;
    let offers = show_shelf(game, kind)?;
    ask_goods(&mut game.console, kind, |goods| {
        offers
            .iter()
            .find(|offer| offer.goods == goods)
            .cloned()
            .ok_or(NOT_LISTED)
    })
}

pub(super) fn ask_kind(console: &mut Console<'_>) -> Screen<Kind> {
    ask::choice(console, "Which kind? (monster, item, back)", &KINDS)
}

/// Asks for a monster's id or an item, until `accept` takes it.
pub(super) fn ask_goods<T>(
    console: &mut Console<'_>,
    kind: Kind,
    accept: impl Fn(Goods) -> Result<T, &'static str>,
) -> Screen<T> {
    let question = match kind {
        Kind::Monster => "Which monster? (its ID, back)",
        Kind::Item => "Which item? (its number or name, back)",
    };
    ask::until(console, question, |answer| {
        let goods = match kind {
            Kind::Monster => answer.parse().ok().map(SpeciesId).map(Goods::Monster),
            Kind::Item => ask::parse_item(answer).map(Goods::Item),
        };
        goods
            .ok_or(NOT_LISTED)
            .and_then(&accept)
            .map_err(str::to_string)
    })
}

/// Gives the offers that it showed.
fn show_shelf(game: &mut Game<'_>, kind: Kind) -> Screen<Vec<Offer>> {
    let (mut rows, mut offers) = (Vec::new(), Vec::new());
    let heading = match kind {
        Kind::Monster => {
            for (monster, offer) in game.world.monster_offers() {
                let (species, Stats { atk, def, hp }) = (&monster.species, monster.stats());
                rows.push(row![
                    species.id.0,
                    species.name,
                    atk,
                    def,
                    hp,
                    offer.stock,
                    offer.price
                ]);
                offers.push(offer);
            }
            row!["ID", "Monster", "ATK", "DEF", "HP", "Stock", "Price"]
        }
        Kind::Item => {
            for (item, offer) in game.world.item_offers() {
                rows.push(row![
                    item.number(),
                    item.name(),
                    item.effect(),
                    offer.stock,
                    offer.price
                ]);
                offers.push(offer);
            }
            row!["No", "Item", "Effect", "Stock", "Price"]
        }
    };
    if offers.is_empty() {
        return Err(Refusal::NothingOnSale.into());
    }
    show::table(&mut game.console, heading, rows);
    Ok(offers)
}
