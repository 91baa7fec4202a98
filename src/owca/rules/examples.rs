//! What the rules' tests start from: a world small enough to keep in your head.

use super::monster::{Species, SpeciesId, Stats};
use super::world::{Role, User, UserId, World};

pub const ANN: UserId = UserId(1);

/// Ann has 1000 OC, an Ant at level 1 and no items. The shop is empty.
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

/// ATK 20, DEF 10, HP 100.
pub fn ant() -> Species {
    species(1, "Ant", 20, 10, 100)
}

/// ATK 30, DEF 40, HP 80.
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
