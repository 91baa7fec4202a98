//! Shop management (feature F12): the admin adds products to the shop, changes their stock and
//! price, and removes them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::item::Item;
use super::limits::MAX_NUMBER;
use super::refusal::Refusal;
use super::shop::{find_listing, Listing, Product, Shelf};
use super::world::{Goods, Offer, World};

/// The allowed values for a stock or a price.
pub const AMOUNT_RANGE: RangeInclusive<u64> = 0..=MAX_NUMBER;

impl World {
    /// The monsters or the items that are not in the shop yet, so the admin can add them.
    pub fn addable_products(&self, shelf: Shelf) -> Result<Vec<Product>, Refusal> {
        let mut on_sale = HashSet::new();
        for listing in self.on_sale(shelf) {
            on_sale.insert(listing.product.goods());
        }
        let mut products = self.all_products(shelf);
        products.retain(|product| !on_sale.contains(&product.goods()));
        if products.is_empty() {
            return Err(Refusal::AllOnSale);
        }
        Ok(products)
    }

    /// Finds the monster or item that the admin wants to add to the shop. Returns an error if it
    /// does not exist, or if it is already on sale.
    pub fn product_to_add(&self, shelf: Shelf, goods: &Goods) -> Result<Product, Refusal> {
        if find_listing(&self.on_sale(shelf), goods).is_ok() {
            return Err(Refusal::AlreadyOnSale);
        }
        let mut products = self.all_products(shelf).into_iter();
        let found = products.find(|product| product.goods() == *goods);
        found.ok_or(Refusal::NotListed)
    }

    pub fn add_offer(&mut self, product: &Product, stock: u64, price: u64) {
        let offer = Offer::new(product.goods(), stock, price);
        self.offers_mut(product).push(offer);
    }

    pub fn edit_offer(&mut self, listing: &Listing, stock: u64, price: u64) {
        let offer = self.offer_mut(listing);
        offer.stock = stock;
        offer.price = price;
    }

    /// Removes a product from the shop. A saved game may list the same product twice. So this marks
    /// every offer of the product as removed, and not only the first.
    pub fn remove_offer(&mut self, product: &Product) {
        for offer in self.offers_mut(product) {
            if offer.goods == product.goods() {
                offer.is_removed = true;
            }
        }
    }

    /// All the monsters or all the items of the game, even those that are not on sale.
    fn all_products(&self, shelf: Shelf) -> Vec<Product> {
        match shelf {
            Shelf::Monsters => {
                let monsters = self.species.iter().map(|species| species.at_level(1));
                monsters.map(Product::Monster).collect()
            }
            Shelf::Items => Item::ALL.map(Product::Item).to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::small_world;

    const BALL: Product = Product::Item(Item::Ball);

    #[test]
    fn what_is_sold_out_is_still_on_sale() {
        let mut world = small_world();
        world.add_offer(&BALL, 0, 60);
        let again = world.product_to_add(Shelf::Items, &BALL.goods());
        assert_eq!(again, Err(Refusal::AlreadyOnSale));
    }

    #[test]
    fn removing_goods_removes_all_their_rows() {
        let mut world = small_world();
        world.add_offer(&BALL, 1, 60);
        world.add_offer(&BALL, 2, 70);
        world.remove_offer(&BALL);
        assert_eq!(world.on_sale(Shelf::Items), []);
    }
}
