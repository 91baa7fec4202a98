//! Shows the shop's two shelves (monsters and items), and lets the player choose a product. Both
//! the agent's shop and the admin's shop use this code.

use super::game::Game;
use super::leave::Leave;
use super::{ask, show};
use crate::console::Console;
use crate::owca::rules::monster::{SpeciesId, Stats};
use crate::owca::rules::refusal::Refusal;
use crate::owca::rules::shop::{find_listing, Listing, Product, Shelf};
use crate::owca::rules::world::Goods;

const SHELVES: [(Shelf, &[&str]); 2] = [
    (Shelf::Monsters, &["monster"]),
    (Shelf::Items, &["item", "potion"]),
];

pub fn list_shelf(game: &mut Game<'_>) -> Result<(), Leave> {
    let shelf = ask_shelf(&mut game.console)?;
    let listings = game.world.require_on_sale(shelf)?;
    show_listings(&mut game.console, shelf, &listings);
    Ok(())
}

/// Asks "monster or item?", shows the products of that kind, and lets the player choose one.
pub fn choose_listing(game: &mut Game<'_>) -> Result<Listing, Leave> {
    let shelf = ask_shelf(&mut game.console)?;
    let listings = game.world.require_on_sale(shelf)?;
    show_listings(&mut game.console, shelf, &listings);
    ask_goods(&mut game.console, shelf, |goods| {
        find_listing(&listings, goods)
    })
}

pub fn ask_shelf(console: &mut Console<'_>) -> Result<Shelf, Leave> {
    ask::choice(console, "Which kind? (monster, item, back)", &SHELVES)
}

/// Asks for a monster's id, or for an item's number or name, until `find` accepts the answer.
pub fn ask_goods<T>(
    console: &mut Console<'_>,
    shelf: Shelf,
    find: impl Fn(&Goods) -> Result<T, Refusal>,
) -> Result<T, Leave> {
    let question = match shelf {
        Shelf::Monsters => "Which monster? (its ID, back)",
        Shelf::Items => "Which item? (its number or name, back)",
    };
    ask::until(console, question, |answer| {
        let goods = parse_goods(shelf, answer);
        find(&goods).map_err(|refusal| refusal.to_string())
    })
}

fn parse_goods(shelf: Shelf, answer: &str) -> Goods {
    match (shelf, answer.parse(), ask::parse_item(answer)) {
        (Shelf::Monsters, Ok(id), _) => Goods::Monster(SpeciesId(id)),
        (Shelf::Items, _, Some(item)) => Goods::Item(item),
        _ => Goods::Unknown(answer.to_string()),
    }
}

fn show_listings(console: &mut Console<'_>, shelf: Shelf, listings: &[Listing]) {
    let mut rows = vec![[heading(shelf), row!["Stock", "Price"]].concat()];
    for listing in listings {
        let terms = row![listing.stock, listing.price];
        rows.push([product_cells(&listing.product), terms].concat());
    }
    show::table(console, &rows);
}

/// The column names for a table of products. They match the cells from [`product_cells`].
fn heading(shelf: Shelf) -> Vec<String> {
    match shelf {
        Shelf::Monsters => row!["ID", "Monster", "ATK", "DEF", "HP"],
        Shelf::Items => row!["No", "Item", "Effect"],
    }
}

fn product_cells(product: &Product) -> Vec<String> {
    match product {
        Product::Monster(monster) => {
            let Stats { atk, def, hp } = monster.stats();
            row![monster.species.id.0, monster.species.name, atk, def, hp]
        }
        Product::Item(item) => row![item.number(), item.name(), item.effect()],
    }
}

/// Shows a table of the products that the admin could add to the shop. A species is shown with the
/// attack, defence and HP that are written in `monster.csv`.
pub fn show_products(console: &mut Console<'_>, shelf: Shelf, products: &[Product]) {
    let mut rows = vec![heading(shelf)];
    for product in products {
        rows.push(match product {
            Product::Monster(monster) => show::species_row(&monster.species),
            Product::Item(_) => product_cells(product),
        });
    }
    show::table(console, &rows);
}
