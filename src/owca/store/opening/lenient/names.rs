//! Finds the id of a species, when a saved game has the species' name instead of the id.

use std::collections::HashMap;

use crate::owca::rules::limits::MAX_NUMBER;
use crate::owca::rules::monster::Species;
use crate::owca::rules::world::{Goods, Offer};
use crate::owca::store::format::record::Record;

const ID_COLUMN: &str = "monster_id";

/// Finds the id of a species from its name.
#[derive(Debug, Default)]
pub struct SpeciesNames {
    ids: HashMap<String, u64>,
    highest_id: u64,
}

impl SpeciesNames {
    pub fn new(species: &[Species], monster_shop: &[Offer]) -> SpeciesNames {
        let exact = species.iter().map(|s| (s.name.clone(), s.id));
        let lower_case = species.iter().map(|s| (s.name.to_lowercase(), s.id));
        let by_id = species.iter().map(|s| (s.id.0.to_string(), s.id));

        let mut names = SpeciesNames::default();
        for (name, id) in exact.chain(lower_case).chain(by_id) {
            // `or_insert` does not replace an existing entry, and the exact names are added first.
            // So if there are two species `ANT` and `ant`, each name finds its own species.
            names.ids.entry(name).or_insert(id.0);
            names.highest_id = names.highest_id.max(id.0);
        }
        for offer in monster_shop {
            if let Goods::Monster(id) = offer.goods {
                names.highest_id = names.highest_id.max(id.0);
            }
        }
        names
    }

    /// Replaces the species name in a row with the species' id. An unknown name gets a new id that
    /// no species has. The game's rules then ignore the row, but the row can still be saved.
    pub fn replace_name_with_id(&mut self, record: &mut Record<'_>) -> Result<(), String> {
        let name = record.text(ID_COLUMN);
        let known = self.ids.get(&name).or(self.ids.get(&name.to_lowercase()));
        let id = match known {
            Some(id) => *id,
            None if self.highest_id == MAX_NUMBER => {
                return Err(record.error_message(ID_COLUMN, "the name of a species"));
            }
            None => {
                self.highest_id += 1;
                self.ids.insert(name, self.highest_id);
                self.highest_id
            }
        };
        record.set_cell(ID_COLUMN, id.to_string());
        Ok(())
    }
}
