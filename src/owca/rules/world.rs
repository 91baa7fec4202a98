//! Everything that a save holds: six tables, whose rows point at each other by id.
//!
//! A row may point at a user or species that does not exist. It stays in its table, to be saved
//! again, and no rule ever finds it.

use std::collections::HashMap;

use super::{Item, Refusal, Species, SpeciesId, Table, MAX_NUMBER};

/// The users, the species, what each user owns, and the shop.
pub struct World {
    pub(crate) users: Table<User>,
    pub(crate) species: Table<Species>,
    pub(crate) items: Table<Holding>,
    pub(crate) monsters: Table<Owned>,
    pub(crate) item_shop: Table<Offer>,
    pub(crate) monster_shop: Table<Offer>,
}

/// A type of its own, so that the compiler catches a mix-up with a [`SpeciesId`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UserId(pub u64);

#[derive(Clone, PartialEq)]
pub struct User {
    pub id: UserId,
    pub name: String,
    pub password: String,
    pub role: Role,
    /// O.W.C.A. Coins.
    pub oc: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Agent,
    Admin,
}

/// How many of one item a user has.
#[derive(Clone, PartialEq)]
pub struct Holding {
    pub owner: UserId,
    pub goods: Goods,
    pub quantity: u64,
}

/// A user's monster.
#[derive(Clone, PartialEq)]
pub struct Owned {
    pub owner: UserId,
    pub species: SpeciesId,
    pub level: u64,
}

/// One thing on sale.
#[derive(Clone, PartialEq)]
pub struct Offer {
    pub goods: Goods,
    pub stock: u64,
    pub price: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Goods {
    Monster(SpeciesId),
    Item(Item),
    /// An item that only another team's program knows.
    Unknown(String),
}

impl World {
    /// Build this once before a loop, so that the loop does not search the species each time.
    pub(crate) fn species_by_id(&self) -> HashMap<SpeciesId, &Species> {
        self.species
            .iter()
            .map(|species| (species.id, species))
            .collect()
    }

    pub(crate) fn new_user_id(&self) -> Result<UserId, Refusal> {
        let users = self.users.iter().map(|user| user.id);
        let items = self.items.iter().map(|holding| holding.owner);
        let monsters = self.monsters.iter().map(|owned| owned.owner);
        id_after(users.chain(items).chain(monsters).map(|id| id.0)).map(UserId)
    }

    pub(crate) fn new_species_id(&self) -> Result<SpeciesId, Refusal> {
        let species = self.species.iter().map(|species| species.id);
        let monsters = self.monsters.iter().map(|owned| owned.species);
        let on_sale = self
            .monster_shop
            .iter()
            .filter_map(|offer| match offer.goods {
                Goods::Monster(id) => Some(id),
                _ => None,
            });
        id_after(species.chain(monsters).chain(on_sale).map(|id| id.0)).map(SpeciesId)
    }

    /// How many changes there have been since loading.
    pub(crate) fn changes(&self) -> usize {
        let owned = self.items.changes + self.monsters.changes;
        let shop = self.item_shop.changes + self.monster_shop.changes;
        self.users.changes + self.species.changes + owned + shop
    }
}

/// A new id is above those in every table, so that nobody inherits a stray row.
fn id_after(used: impl Iterator<Item = u64>) -> Result<u64, Refusal> {
    match used.max().unwrap_or(0) {
        MAX_NUMBER => Err(Refusal::NoIdLeft),
        highest => Ok(highest + 1),
    }
}
