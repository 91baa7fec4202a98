//! The shop for agents (feature F10): listing and buying. The shop has two shelves, one for
//! monsters and one for items.
//!
//! The shop in a saved game may have rows that the game cannot use, such as a monster of an unknown
//! species. Those rows stay in the world's lists, so that saving does not lose them.
//! [`World::on_sale`] skips those rows, so a player never sees or buys them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::item::Item;
use super::limits::MAX_NUMBER;
use super::monster::Monster;
use super::refusal::Refusal;
use super::world::{Goods, Offer, UserId, World};

/// The allowed quantities when an agent buys an item.
pub const QUANTITY_RANGE: RangeInclusive<u64> = 1..=MAX_NUMBER;

/// One of the two parts of the shop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shelf {
    Monsters,
    Items,
}

/// A monster or an item that the shop can sell, with all the details that the player sees.
/// [`Goods`] is similar, but it has only the id of a monster's species, and it may be an item that
/// this game does not know.
#[derive(Debug, Clone, PartialEq)]
pub enum Product {
    Monster(Monster),
    Item(Item),
}

/// A product that is on sale, with its stock and its price.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    /// The index of this product's [`Offer`] in `World::monster_shop` or `World::item_shop`.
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

    /// The quantity to buy, or `None` if the player must choose it. For a monster it is always 1,
    /// because an agent cannot buy a second monster of the same species.
    pub fn fixed_quantity(&self) -> Option<u64> {
        match self {
            Product::Monster(_) => Some(1),
            Product::Item(_) => None,
        }
    }
}

/// Finds the listing of the monster or item that a player asked for.
pub fn find_listing(listings: &[Listing], goods: &Goods) -> Result<Listing, Refusal> {
    let is_it = |listing: &&Listing| listing.product.goods() == *goods;
    let found = listings.iter().find(is_it);
    found.cloned().ok_or(Refusal::NotListed)
}

impl World {
    /// The monsters or the items that the shop sells, in the same order as in the saved game.
    /// Products with a stock of 0 are included.
    pub fn on_sale(&self, shelf: Shelf) -> Vec<Listing> {
        let offers = match shelf {
            Shelf::Monsters => &self.monster_shop,
            Shelf::Items => &self.item_shop,
        };
        let species_by_id = self.species_by_id();
        let mut seen = HashSet::new();
        let mut listings = Vec::new();
        for (row, offer) in offers.iter().enumerate() {
            // If a saved game has two rows for the same product, only the first row is used.
            if offer.is_removed || seen.contains(&offer.goods) {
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

    /// Returns the monsters or the items that the shop sells, or an error if there are none.
    pub fn require_on_sale(&self, shelf: Shelf) -> Result<Vec<Listing>, Refusal> {
        let listings = self.on_sale(shelf);
        if listings.is_empty() {
            return Err(Refusal::NothingOnSale);
        }
        Ok(listings)
    }

    /// Buys `quantity` of a product for the agent, and returns the total cost.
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

    /// The [`Offer`] in the world from which `listing` was made. A listing is only a copy, so
    /// change the stock or the price in the offer.
    pub fn offer_mut(&mut self, listing: &Listing) -> &mut Offer {
        &mut self.offers_mut(&listing.product)[listing.row]
    }

    /// The shop's list for this kind of product: `monster_shop` or `item_shop`.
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

    /// Makes a world whose shop sells only `product`, with a stock of 5 and a price of 300.
    fn world_selling(product: Product, shelf: Shelf) -> (World, Listing) {
        let mut world = small_world();
        world.add_offer(&product, 5, 300);
        let listing = world.on_sale(shelf).remove(0);
        (world, listing)
    }

    #[test]
    fn buying_trades_oc_for_stock() {
        let (mut world, balls) = world_selling(Product::Item(Item::Ball), Shelf::Items);
        assert_eq!(world.buy(ANN, &balls, 3), Ok(900));
        assert_eq!(world.user(ANN).oc, 100);
        assert_eq!(world.quantity(ANN, Item::Ball), 3);
        assert_eq!(world.on_sale(Shelf::Items)[0].stock, 2);
    }

    #[test]
    fn too_little_stock_is_told_before_too_little_oc_and_changes_nothing() {
        let (mut world, balls) = world_selling(Product::Item(Item::Ball), Shelf::Items);
        let before = world.clone();
        let refusal = Refusal::TooLittleStock { stock: 5 };
        assert_eq!(world.buy(ANN, &balls, 6), Err(refusal));
        assert_eq!(world, before);
    }

    #[test]
    fn nobody_buys_a_species_that_they_own() {
        let (mut world, ants) = world_selling(Product::Monster(ant().at_level(1)), Shelf::Monsters);
        assert_eq!(world.buy(ANN, &ants, 1), Err(Refusal::AlreadyOwned));
    }
}
