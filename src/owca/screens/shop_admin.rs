//! The command `shop` for the admin (feature F12): listing, adding, editing and removing products.

use super::game::Game;
use super::leave::Leave;
use super::{ask, shelves};
use crate::console::Style;
use crate::owca::rules::shop::Product;
use crate::owca::rules::shop_admin::AMOUNT_RANGE;

#[derive(Debug, Clone, Copy)]
enum ShelfAction {
    List,
    Add,
    Edit,
    Remove,
}

const ACTIONS: [(ShelfAction, &[&str]); 4] = [
    (ShelfAction::List, &["list", "lihat"]),
    (ShelfAction::Add, &["add", "tambah"]),
    (ShelfAction::Edit, &["edit", "ubah"]),
    (ShelfAction::Remove, &["remove", "hapus"]),
];

pub fn menu(game: &mut Game<'_>) -> Result<(), Leave> {
    loop {
        let question = "Shop management? (list, add, edit, remove, back)";
        let result = match ask::choice(&mut game.console, question, &ACTIONS)? {
            ShelfAction::List => shelves::list_shelf(game),
            ShelfAction::Add => add_offer(game),
            ShelfAction::Edit => edit_offer(game),
            ShelfAction::Remove => remove_offer(game),
        };
        game.finish_screen(result)?;
    }
}

fn add_offer(game: &mut Game<'_>) -> Result<(), Leave> {
    let (console, world) = (&mut game.console, &mut game.world);
    let shelf = shelves::ask_shelf(console)?;
    shelves::show_products(console, shelf, &world.addable_products(shelf)?);
    let product = shelves::ask_goods(console, shelf, |goods| world.product_to_add(shelf, goods))?;
    let stock = ask::number(console, "Stock?", AMOUNT_RANGE)?;
    let price = ask::number(console, "Price?", AMOUNT_RANGE)?;
    world.add_offer(&product, stock, price);
    show_offer(game, &product, stock, price);
    Ok(())
}

fn edit_offer(game: &mut Game<'_>) -> Result<(), Leave> {
    let listing = shelves::choose_listing(game)?;
    let stock = ask::number_or_old(&mut game.console, "Stock?", AMOUNT_RANGE, listing.stock)?;
    let price = ask::number_or_old(&mut game.console, "Price?", AMOUNT_RANGE, listing.price)?;
    game.world.edit_offer(&listing, stock, price);
    show_offer(game, &listing.product, stock, price);
    Ok(())
}

fn remove_offer(game: &mut Game<'_>) -> Result<(), Leave> {
    let product = shelves::choose_listing(game)?.product;
    let name = product.name();
    ask::confirm(&mut game.console, &format!("Remove {name} from the shop?"))?;
    game.world.remove_offer(&product);
    game.say_styled(Style::Green, format!("No longer on sale: {name}."));
    Ok(())
}

fn show_offer(game: &mut Game<'_>, product: &Product, stock: u64, price: u64) {
    let name = product.name();
    let terms = format!("On sale: {stock} x {name}, at {price} OC each.");
    game.say_styled(Style::Green, terms);
}
