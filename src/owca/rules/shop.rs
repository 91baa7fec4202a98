//! The shop: buying (F10) and stocking it (F12).

use std::collections::HashSet;

use super::{Goods, Item, Monster, Offer, Owned, Refusal, Species, Table, UserId, World};

impl World {
    /// The monsters on sale, sold out or not, in the order of their rows.
    pub(crate) fn monster_offers(&self) -> Vec<(Monster, Offer)> {
        let species = self.species_by_id();
        let with_monster = |offer: &Offer| match offer.goods {
            Goods::Monster(id) => Some((species.get(&id)?.at_level(1), offer.clone())),
            _ => None,
        };
        first_offers(&self.monster_shop)
            .filter_map(with_monster)
            .collect()
    }

    /// The items on sale, sold out or not, in the order of their rows.
    pub(crate) fn item_offers(&self) -> Vec<(Item, Offer)> {
        let with_item = |offer: &Offer| match offer.goods {
            Goods::Item(item) => Some((item, offer.clone())),
            _ => None,
        };
        first_offers(&self.item_shop)
            .filter_map(with_item)
            .collect()
    }

    pub(crate) fn species_not_on_sale(&self) -> Vec<&Species> {
        let on_sale: HashSet<&Goods> = self.monster_shop.iter().map(|offer| &offer.goods).collect();
        self.species
            .iter()
            .filter(|s| !on_sale.contains(&Goods::Monster(s.id)))
            .collect()
    }

    pub(crate) fn items_not_on_sale(&self) -> Vec<Item> {
        Item::ALL
            .iter()
            .copied()
            .filter(|item| !self.is_on_sale(&Goods::Item(*item)))
            .collect()
    }

    pub(crate) fn is_on_sale(&self, goods: &Goods) -> bool {
        self.item_offers()
            .iter()
            .any(|(_, offer)| offer.goods == *goods)
            || self
                .monster_offers()
                .iter()
                .any(|(_, offer)| offer.goods == *goods)
    }

    pub(crate) fn name_of<'a>(&'a self, goods: &'a Goods) -> &'a str {
        match goods {
            Goods::Monster(id) => self
                .species
                .iter()
                .find(|s| s.id == *id)
                .map_or("", |s| &s.name),
            Goods::Item(item) => item.name(),
            Goods::Unknown(name) => name,
        }
    }

    /// A monster is bought one at a time, and comes at level 1.
    pub(crate) fn buy(
        &mut self,
        owner: UserId,
        offer: &Offer,
        quantity: u64,
    ) -> Result<(), Refusal> {
        if let Goods::Monster(species) = offer.goods {
            self.can_adopt(owner, species)?;
        }
        if quantity > offer.stock {
            return Err(Refusal::TooLittleStock { stock: offer.stock });
        }
        self.pay(owner, u128::from(offer.price) * u128::from(quantity))?;
        self.set_offer(Offer {
            stock: offer.stock - quantity,
            ..offer.clone()
        });
        match offer.goods {
            Goods::Monster(species) => self.monsters.push(Owned {
                owner,
                species,
                level: 1,
            }),
            _ => self.give_items(owner, &offer.goods, quantity),
        }
        Ok(())
    }

    /// Puts something on sale, or changes its stock and price.
    pub(crate) fn set_offer(&mut self, offer: Offer) {
        let shelf = self.shelf(&offer.goods);
        if !shelf.update(|old| old.goods == offer.goods, |old| *old = offer.clone()) {
            shelf.push(offer);
        }
    }

    /// A second row for the same goods goes too, or it would take the place of the first.
    pub(crate) fn remove_offer(&mut self, goods: &Goods) {
        self.shelf(goods).remove(|offer| offer.goods == *goods);
    }

    fn shelf(&mut self, goods: &Goods) -> &mut Table<Offer> {
        match goods {
            Goods::Monster(_) => &mut self.monster_shop,
            _ => &mut self.item_shop,
        }
    }
}

/// Where a save has two rows for one thing, only the first is in play.
fn first_offers(shelf: &Table<Offer>) -> impl Iterator<Item = &Offer> {
    let mut seen = HashSet::new();
    shelf.iter().filter(move |offer| seen.insert(&offer.goods))
}
