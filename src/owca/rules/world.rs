//! Everything that the game knows: six lists, one for each file of a save.
//!
//! Rows point at each other by id, as in a database. References would not work, because Rust does
//! not let a value change while a reference to it exists.
//!
//! A row never moves and is never removed, and a new row comes last. So a row always keeps its
//! index. A row may point at a user or species that does not exist. Such a row stays in its list
//! and is saved again, but no rule uses it.

use std::collections::HashMap;

use super::item::Item;
use super::limits::MAX_NUMBER;
use super::monster::{Species, SpeciesId};
use super::refusal::Refusal;

/// The users, the species, what each user owns, and the shop.
#[derive(Debug, Clone, Default, PartialEq, Hash)]
pub struct World {
    pub users: Vec<User>,
    pub species: Vec<Species>,
    pub items: Vec<OwnedItem>,
    pub monsters: Vec<OwnedMonster>,
    pub item_shop: Vec<Offer>,
    pub monster_shop: Vec<Offer>,
}

/// A type of its own, so that the compiler catches a mix-up with a [`SpeciesId`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct UserId(pub u64);

#[derive(Debug, Clone, PartialEq, Hash)]
pub struct User {
    pub id: UserId,
    pub name: String,
    pub password: String,
    pub role: Role,
    /// O.W.C.A. Coins.
    pub oc: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub enum Role {
    Agent,
    Admin,
}

/// How many of one item a user has.
#[derive(Debug, Clone, PartialEq, Hash)]
pub struct OwnedItem {
    pub owner: UserId,
    pub goods: Goods,
    pub quantity: u64,
}

/// One of a user's monsters.
#[derive(Debug, Clone, PartialEq, Hash)]
pub struct OwnedMonster {
    pub owner: UserId,
    pub species: SpeciesId,
    pub level: u64,
}

/// One thing in the shop.
#[derive(Debug, Clone, PartialEq, Hash)]
pub struct Offer {
    pub goods: Goods,
    pub stock: u64,
    pub price: u64,
    /// Whether the admin has removed it. It is then neither shown nor saved.
    pub removed: bool,
}

/// Anything that can be owned or sold.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Goods {
    Monster(SpeciesId),
    Item(Item),
    /// An item that only another team's program knows.
    Unknown(String),
}

impl Offer {
    pub fn new(goods: Goods, stock: u64, price: u64) -> Offer {
        Offer {
            goods,
            stock,
            price,
            removed: false,
        }
    }
}

impl World {
    /// Panics if there is no such user. An id from `log_in` or `register` always has one.
    pub fn user(&self, id: UserId) -> &User {
        let user = self.users.iter().find(|user| user.id == id);
        user.expect("a user is never removed")
    }

    /// The same as [`World::user`], for a user that is to be changed.
    pub fn user_mut(&mut self, id: UserId) -> &mut User {
        let user = self.users.iter_mut().find(|user| user.id == id);
        user.expect("a user is never removed")
    }

    /// Build this once before a loop, so that the loop does not search the species each time.
    pub fn species_by_id(&self) -> HashMap<SpeciesId, &Species> {
        let with_ids = self.species.iter().map(|species| (species.id, species));
        with_ids.collect()
    }

    /// An id higher than the user ids in every list. So the new user does not get the items or
    /// monsters of a user who was deleted from the save.
    pub fn new_user_id(&self) -> Result<UserId, Refusal> {
        let mut used = Vec::new();
        used.extend(self.users.iter().map(|user| user.id.0));
        used.extend(self.items.iter().map(|item| item.owner.0));
        used.extend(self.monsters.iter().map(|monster| monster.owner.0));
        Ok(UserId(id_after(&used)?))
    }

    /// The same as [`World::new_user_id`], for a species.
    pub fn new_species_id(&self) -> Result<SpeciesId, Refusal> {
        let mut used = Vec::new();
        used.extend(self.species.iter().map(|species| species.id.0));
        used.extend(self.monsters.iter().map(|monster| monster.species.0));
        for offer in &self.monster_shop {
            if let Goods::Monster(id) = offer.goods {
                used.push(id.0);
            }
        }
        Ok(SpeciesId(id_after(&used)?))
    }
}

fn id_after(used: &[u64]) -> Result<u64, Refusal> {
    match used.iter().max() {
        None => Ok(1),
        Some(&MAX_NUMBER) => Err(Refusal::NoIdLeft),
        Some(highest) => Ok(highest + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, small_world};

    #[test]
    fn the_first_id_is_1() {
        assert_eq!(World::default().new_user_id(), Ok(UserId(1)));
    }

    #[test]
    fn a_new_user_does_not_inherit_a_stray_monster() {
        let mut world = small_world();
        world.give_monster(UserId(7), &ant().at_level(5));
        assert_eq!(world.new_user_id(), Ok(UserId(8)));
    }
}
