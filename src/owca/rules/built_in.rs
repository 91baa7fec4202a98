//! The world that the game starts with when there is no save.
//!
//! The first three species are the starters. Most others are weaker, so that a new agent wins more
//! battles than they lose; a test plays the battles to keep it so.

use super::{
    Goods, Holding, Item, Offer, Owned, Role, Species, SpeciesId, Stats, Table, User, UserId, World,
};

/// Id, name, ATK, DEF and HP.
const SPECIES: [(u64, &str, u64, u64, u64); 12] = [
    (1, "Cindercub", 34, 8, 108),
    (2, "Shellop", 22, 30, 131),
    (3, "Thornhop", 27, 16, 127),
    (4, "Dustmite", 18, 5, 90),
    (5, "Puddlepup", 20, 10, 105),
    (6, "Zapwing", 32, 0, 75),
    (7, "Mossback", 16, 38, 110),
    (8, "Gloomoth", 26, 12, 100),
    (9, "Burrowl", 23, 20, 105),
    (10, "Frostusk", 28, 18, 100),
    (11, "Quakejaw", 36, 24, 140),
    (12, "Solwyrm", 44, 28, 160),
];

/// Species, stock and price.
const MONSTER_SHOP: [(u64, u64, u64); 9] = [
    (1, 3, 400),
    (2, 3, 400),
    (3, 3, 400),
    (4, 9, 50),
    (5, 6, 100),
    (7, 4, 180),
    (10, 3, 300),
    (11, 2, 900),
    (12, 1, 1500),
];

/// Item, stock and price.
const ITEM_SHOP: [(Item, u64, u64); 4] = [
    (Item::Strength, 20, 10),
    (Item::Resilience, 20, 8),
    (Item::Healing, 20, 15),
    (Item::Ball, 10, 60),
];

const ADMIN: UserId = UserId(1);
const PURRY: UserId = UserId(2);
/// Species and level.
const PURRYS_MONSTERS: [(u64, u64); 3] = [(1, 2), (7, 1), (11, 4)];

impl World {
    pub(crate) fn built_in() -> World {
        World {
            users: Table::new([
                user(ADMIN, "major", "danville", Role::Admin, 0),
                user(PURRY, "purry", "platypus", Role::Agent, 3000),
            ]),
            species: Table::new(SPECIES.map(|(id, name, atk, def, hp)| Species {
                id: SpeciesId(id),
                name: name.to_string(),
                base: Stats { atk, def, hp },
            })),
            items: Table::new(Item::ALL.map(|item| Holding {
                owner: PURRY,
                goods: Goods::Item(item),
                quantity: 3,
            })),
            monsters: Table::new(PURRYS_MONSTERS.map(|(id, level)| Owned {
                owner: PURRY,
                species: SpeciesId(id),
                level,
            })),
            item_shop: Table::new(ITEM_SHOP.map(|(item, stock, price)| Offer {
                goods: Goods::Item(item),
                stock,
                price,
            })),
            monster_shop: Table::new(MONSTER_SHOP.map(|(id, stock, price)| Offer {
                goods: Goods::Monster(SpeciesId(id)),
                stock,
                price,
            })),
        }
    }
}

fn user(id: UserId, name: &str, password: &str, role: Role, oc: u64) -> User {
    User { id, name: name.to_string(), password: password.to_string(), role, oc }
}
