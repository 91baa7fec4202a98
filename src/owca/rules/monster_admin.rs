//! Monster management (feature F13): the rules for adding a new species, which only an admin does.

use std::ops::RangeInclusive;

use super::limits::{MAX_NAME_CHARS, MAX_NUMBER};
use super::monster::{Species, SpeciesId, Stats, MAX_DEF};
use super::refusal::Refusal;
use super::world::World;

// The allowed attack, defence and HP of a new species at level 1.
pub const ATK_RANGE: RangeInclusive<u64> = 1..=MAX_NUMBER;
pub const DEF_RANGE: RangeInclusive<u64> = 0..=MAX_DEF;
pub const HP_RANGE: RangeInclusive<u64> = 1..=MAX_NUMBER;

impl World {
    /// Returns all the species, or an error if the world has none.
    pub fn require_species(&self) -> Result<&[Species], Refusal> {
        if self.species.is_empty() {
            return Err(Refusal::NoSpecies);
        }
        Ok(&self.species)
    }

    /// Returns an error if the name is too long, has a control character, or belongs to another
    /// species.
    pub fn check_species_name(&self, name: &str) -> Result<(), Refusal> {
        if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(Refusal::BadSpeciesName);
        }
        let is_namesake = |species: &Species| species.name.to_lowercase() == name.to_lowercase();
        if self.species.iter().any(is_namesake) {
            return Err(Refusal::SpeciesNameTaken);
        }
        Ok(())
    }

    pub fn add_species(&mut self, name: &str, base: Stats) -> Result<SpeciesId, Refusal> {
        self.check_species_name(name)?;
        let id = self.new_species_id()?;
        let name = name.to_string();
        self.species.push(Species { id, name, base });
        Ok(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, small_world};

    #[test]
    fn a_new_species_gets_the_next_id() {
        let added = small_world().add_species("Cat", ant().base);
        assert_eq!(added, Ok(SpeciesId(3)));
    }

    #[test]
    fn a_name_is_taken_in_any_letter_case() {
        let added = small_world().add_species("BEE", ant().base);
        assert_eq!(added, Err(Refusal::SpeciesNameTaken));
    }
}
