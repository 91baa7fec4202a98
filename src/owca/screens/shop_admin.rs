//! Shop management (F12).

use super::shelves::{self, Kind};
use super::{ask, show, Game, Screen};
use crate::console::Style;
use crate::owca::rules::{Goods, Offer, Refusal};

/// A function is a value too, so a menu can be a table of them.
type Action = fn(&mut Game<'_>) -> Screen;

const ACTIONS: [(Action, &[&str]); 4] = [
    (shelves::list, &["list", "lihat"]),
    (add, &["add", "tambah"]),
    (edit, &["edit", "ubah"]),
    (remove, &["remove", "hapus"]),
];

pub(super) fn menu(game: &mut Game<'_>) -> Screen {
    loop {
        let question = "Shop management? (list, add, edit, remove, back)";
        let action = ask::choice(&mut game.console, question, &ACTIONS)?;
        game.catch(action)?;
    }
}

fn add(game: &mut Game<'_>) -> Screen {
    let kind = shelves::ask_kind(&mut game.console)?;
    let candidates = show_not_on_sale(game, kind)?;
    let Game { console, world, .. } = game;
    let goods = shelves::ask_goods(console, kind, |goods| {
        if candidates.contains(&goods) {
            Ok(goods)
        } else if world.is_on_sale(&goods) {
            Err("That is on sale already.")
        } else {
            Err(shelves::NOT_LISTED)
        }
    })?;
    ask_terms(game, goods, None)
}

fn edit(game: &mut Game<'_>) -> Screen {
    let old = shelves::choose_offer(game)?;
    ask_terms(game, old.goods.clone(), Some(&old))
}

fn remove(game: &mut Game<'_>) -> Screen {
    let goods = shelves::choose_offer(game)?.goods;
    let name = game.world.name_of(&goods).to_string();
    ask::confirm(&mut game.console, &format!("Remove {name} from the shop?"))?;
    game.world.remove_offer(&goods);
    game.console
        .say_in(Style::Green, format!("No longer on sale: {name}."));
    Ok(())
}

fn ask_terms(game: &mut Game<'_>, goods: Goods, old: Option<&Offer>) -> Screen {
    let stock = ask::amount(&mut game.console, "Stock", old.map(|offer| offer.stock))?;
    let price = ask::amount(&mut game.console, "Price", old.map(|offer| offer.price))?;
    let name = game.world.name_of(&goods);
    game.console.say_in(
        Style::Green,
        format!("On sale: {stock} x {name}, at {price} OC each."),
    );
    game.world.set_offer(Offer {
        goods,
        stock,
        price,
    });
    Ok(())
}

/// Gives the goods that it showed.
fn show_not_on_sale(game: &mut Game<'_>, kind: Kind) -> Screen<Vec<Goods>> {
    let (species, items) = (
        game.world.species_not_on_sale(),
        game.world.items_not_on_sale(),
    );
    match kind {
        Kind::Monster if !species.is_empty() => {
            show::species(&mut game.console, species.iter().copied());
            Ok(species
                .iter()
                .map(|species| Goods::Monster(species.id))
                .collect())
        }
        Kind::Item if !items.is_empty() => {
            let rows = items
                .iter()
                .map(|item| row![item.number(), item.name(), item.effect()]);
            show::table(&mut game.console, row!["No", "Item", "Effect"], rows);
            Ok(items.into_iter().map(Goods::Item).collect())
        }
        _ => Err(Refusal::AllOnSale.into()),
    }
}
