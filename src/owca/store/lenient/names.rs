//! Finds the species of an agent's monster when a save gives its name instead of its id.

use std::collections::HashMap;

use crate::owca::rules::{SpeciesId, World, MAX_NUMBER};
use crate::owca::store::cells::Field;

pub struct SpeciesNames {
    ids: HashMap<String, SpeciesId>,
    unused_id: u64,
}

impl SpeciesNames {
    pub fn of(world: &World) -> SpeciesNames {
        // The first entry for a name wins: the exact name, then any letter case, then an id.
        let mut ids = HashMap::new();
        let exact = world.species.iter().map(|s| (s.name.clone(), s.id));
        let any_case = world.species.iter().map(|s| (s.name.to_lowercase(), s.id));
        let by_id = world.species.iter().map(|s| (s.id.0.to_string(), s.id));
        for (name, id) in exact.chain(any_case).chain(by_id) {
            ids.entry(name).or_insert(id);
        }
        SpeciesNames {
            ids,
            unused_id: world.new_species_id().map_or(MAX_NUMBER + 1, |id| id.0),
        }
    }

    /// A name that no species has gets an id that no species has. Its row is then out of play, like
    /// any other stray one, and can be written back.
    pub fn id_of(&mut self, field: &Field<'_>) -> Result<SpeciesId, String> {
        let name = field.text();
        if let Some(id) = self
            .ids
            .get(&name)
            .or_else(|| self.ids.get(&name.to_lowercase()))
        {
            return Ok(*id);
        }
        if self.unused_id > MAX_NUMBER {
            return Err(field.mistake("the name of a species"));
        }
        let id = SpeciesId(self.unused_id);
        self.unused_id += 1;
        self.ids.insert(name, id);
        Ok(id)
    }
}
