//! The shop as an agent sees it (F10): what is on its two shelves, and buying it.
//!
//! A save's shop may have rows that make no sense, such as a monster of an unknown species. They
//! must be saved again, so they stay in the world's lists. [`World::on_sale`] skips them, and every
//! other rule uses its result.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::item::Item;
use super::limits::MAX_NUMBER;
use super::monster::Monster;
use super::refusal::Refusal;
use super::world::{Goods, Offer, UserId, World};

/// How many of an item can be asked for at once.
pub const QUANTITY: RangeInclusive<u64> = 1..=MAX_NUMBER;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shelf {
    Monsters,
    Items,
}

/// Goods that the game knows, with all that there is to show about them.
#[derive(Debug, Clone, PartialEq)]
pub enum Product {
    Monster(Monster),
    Item(Item),
}

/// A product on a shelf.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    /// The index of its offer in the world's list for that shelf.
    row: usize,
    pub product: Product,
    pub stock: u64,
    pub price: u64,
}

impl Product {
    pub fn name(&self) -> &str {
        match self {
            Product::Monster(monster) => &monster.species.name,
            Product::Item(item) => item.name(),
        }
    }

    pub fn goods(&self) -> Goods {
        match self {
            Product::Monster(monster) => Goods::Monster(monster.species.id),
            Product::Item(item) => Goods::Item(*item),
        }
    }

    /// An agent owns a species only once, so there is no need to ask how many monsters they want.
    pub fn fixed_quantity(&self) -> Option<u64> {
        match self {
            Product::Monster(_) => Some(1),
            Product::Item(_) => None,
        }
    }
}

/// Finds the goods that a player asked for.
pub fn find_listing(listings: &[Listing], goods: &Goods) -> Result<Listing, Refusal> {
    let is_it = |listing: &&Listing| listing.product.goods() == *goods;
    let found = listings.iter().find(is_it);
    found.cloned().ok_or(Refusal::NotListed)
}

impl World {
    /// What is on a shelf, sold out or not, in the order of its rows.
    pub fn on_sale(&self, shelf: Shelf) -> Vec<Listing> {
        let offers = match shelf {
            Shelf::Monsters => &self.monster_shop,
            Shelf::Items => &self.item_shop,
        };
        let species_by_id = self.species_by_id();
        let mut seen = HashSet::new();
        let mut listings = Vec::new();
        for (row, offer) in offers.iter().enumerate() {
            // If a save has two rows for one thing, only the first is used.
            if offer.removed || seen.contains(&offer.goods) {
                continue;
            }
            seen.insert(&offer.goods);
            let product = match offer.goods {
                Goods::Item(item) => Product::Item(item),
                Goods::Monster(id) => match species_by_id.get(&id) {
                    Some(species) => Product::Monster(species.at_level(1)),
                    None => continue,
                },
                Goods::Unknown(_) => continue,
            };
            listings.push(Listing {
                row,
                product,
                stock: offer.stock,
                price: offer.price,
            });
        }
        listings
    }

    /// What is on a shelf. It refuses an empty shelf.
    pub fn require_on_sale(&self, shelf: Shelf) -> Result<Vec<Listing>, Refusal> {
        let listings = self.on_sale(shelf);
        if listings.is_empty() {
            return Err(Refusal::NothingOnSale);
        }
        Ok(listings)
    }

    /// Buys from the shelf, and gives what it cost.
    pub fn buy(
        &mut self,
        agent: UserId,
        listing: &Listing,
        quantity: u64,
    ) -> Result<u128, Refusal> {
        if let Product::Monster(monster) = &listing.product {
            self.require_new_species(agent, monster.species.id)?;
        }
        let Offer { stock, price, .. } = *self.offer_mut(listing);
        if quantity > stock {
            return Err(Refusal::TooLittleStock { stock });
        }
        let cost = u128::from(price) * u128::from(quantity);
        self.pay(agent, cost)?;
        self.offer_mut(listing).stock -= quantity;
        match &listing.product {
            Product::Monster(monster) => self.give_monster(agent, monster),
            Product::Item(item) => self.give_items(agent, *item, quantity),
        }
        Ok(cost)
    }

    /// The row that a listing was made from.
    pub fn offer_mut(&mut self, listing: &Listing) -> &mut Offer {
        &mut self.offers_mut(&listing.product)[listing.row]
    }

    /// The list in which a product belongs.
    pub fn offers_mut(&mut self, product: &Product) -> &mut Vec<Offer> {
        match product {
            Product::Monster(_) => &mut self.monster_shop,
            Product::Item(_) => &mut self.item_shop,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, small_world, ANN};

    /// The shop has 5 of one product, at 300 OC each.
    fn shop_with(product: Product, shelf: Shelf) -> (World, Listing) {
        let mut world = small_world();
        world.add_offer(&product, 5, 300);
        let listing = world.on_sale(shelf).remove(0);
        (world, listing)
    }

    #[test]
    fn buying_trades_oc_for_stock() {
        let (mut world, balls) = shop_with(Product::Item(Item::Ball), Shelf::Items);
        assert_eq!(world.buy(ANN, &balls, 3), Ok(900));
        assert_eq!(world.user(ANN).oc, 100);
        assert_eq!(world.quantity(ANN, Item::Ball), 3);
        assert_eq!(world.on_sale(Shelf::Items)[0].stock, 2);
    }

    #[test]
    fn too_little_stock_is_told_before_too_little_oc_and_changes_nothing() {
        let (mut world, balls) = shop_with(Product::Item(Item::Ball), Shelf::Items);
        let before = world.clone();
        let refusal = Refusal::TooLittleStock { stock: 5 };
        assert_eq!(world.buy(ANN, &balls, 6), Err(refusal));
        assert_eq!(world, before);
    }

    #[test]
    fn nobody_buys_a_species_that_they_own() {
        let (mut world, ants) = shop_with(Product::Monster(ant().at_level(1)), Shelf::Monsters);
        assert_eq!(world.buy(ANN, &ants, 1), Err(Refusal::AlreadyOwned));
    }
}
