//! Species, how a monster grows with its level (F05), and adding a species (F13).

use super::{Refusal, World, LONGEST_NAME};

pub const MAX_LEVEL: u64 = 5;
/// DEF is the percentage of a hit that is blocked.
pub const MAX_DEF: u64 = 50;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpeciesId(pub u64);

#[derive(Clone, Copy)]
pub struct Stats {
    pub atk: u64,
    pub def: u64,
    pub hp: u64,
}

#[derive(Clone)]
pub struct Species {
    pub id: SpeciesId,
    pub name: String,
    pub base: Stats,
}

/// A species at a level. It holds a copy of the species, so the world is free to change while a
/// screen keeps one.
#[derive(Clone)]
pub struct Monster {
    pub species: Species,
    pub level: u64,
}

/// Each level above the first adds a tenth of the base, rounded down in the end.
///
/// ```
/// use game_katas::owca::stat_at_level;
///
/// assert_eq!(stat_at_level(25, 1), 25);
/// assert_eq!(stat_at_level(25, 2), 27);
/// assert_eq!(stat_at_level(25, 5), 35);
/// ```
pub fn stat_at_level(base: u64, level: u64) -> u64 {
    base * (9 + level) / 10
}

impl Species {
    pub fn at_level(&self, level: u64) -> Monster {
        Monster {
            species: self.clone(),
            level,
        }
    }
}

impl Monster {
    pub fn stats(&self) -> Stats {
        let base = self.species.base;
        Stats {
            atk: stat_at_level(base.atk, self.level),
            def: stat_at_level(base.def, self.level).min(MAX_DEF),
            hp: stat_at_level(base.hp, self.level),
        }
    }
}

impl World {
    /// Says what is wrong, if anything, with the name for a new species.
    pub(crate) fn check_species_name(&self, name: &str) -> Result<(), String> {
        if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(format!(
                "A name is 1-{LONGEST_NAME} characters, with no control characters."
            ));
        }
        let name = name.to_lowercase();
        if self
            .species
            .iter()
            .any(|species| species.name.to_lowercase() == name)
        {
            return Err("That name is taken.".to_string());
        }
        Ok(())
    }

    pub(crate) fn add_species(&mut self, name: String, base: Stats) -> Result<SpeciesId, Refusal> {
        let id = self.new_species_id()?;
        self.species.push(Species { id, name, base });
        Ok(id)
    }
}
