//! A very small example world, which the tests of the rules use.

use super::monster::{Species, SpeciesId, Stats};
use super::world::{Role, User, UserId, World};

pub const ANN: UserId = UserId(1);

/// A world with one agent, Ann. She has 1000 coins (OC), an Ant at level 1 and no items. The shop
/// is empty.
pub fn small_world() -> World {
    let mut world = World {
        species: vec![ant(), bee()],
        ..World::default()
    };
    let ann = User {
        id: ANN,
        name: "ann".to_string(),
        password: "secret".to_string(),
        role: Role::Agent,
        oc: 1000,
    };
    world.register(ann, &ant().at_level(1));
    world
}

/// A species with attack 20, defence 10 and 100 HP.
pub fn ant() -> Species {
    species(1, "Ant", 20, 10, 100)
}

/// A species with attack 30, defence 40 and 80 HP.
pub fn bee() -> Species {
    species(2, "Bee", 30, 40, 80)
}

fn species(id: u64, name: &str, atk: u64, def: u64, hp: u64) -> Species {
    Species {
        id: SpeciesId(id),
        name: name.to_string(),
        base: Stats { atk, def, hp },
    }
}
