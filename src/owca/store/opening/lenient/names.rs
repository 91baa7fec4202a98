//! Finds the species of an agent's monster when a save gives its name instead of its id.

use std::collections::HashMap;

use crate::owca::rules::limits::MAX_NUMBER;
use crate::owca::rules::monster::Species;
use crate::owca::rules::world::{Goods, Offer};
use crate::owca::store::format::record::Record;

const COLUMN: &str = "monster_id";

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
            // `or_insert` keeps an entry that is there already, so an exact name wins.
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

    /// A name that no species has gets an id that no species has. The game then ignores its row,
    /// but can still write it back.
    pub fn replace_name_with_id(&mut self, record: &mut Record<'_>) -> Result<(), String> {
        let name = record.text(COLUMN);
        let known = self.ids.get(&name).or(self.ids.get(&name.to_lowercase()));
        let id = match known {
            Some(id) => *id,
            None if self.highest_id == MAX_NUMBER => {
                return Err(record.mistake(COLUMN, "the name of a species"));
            }
            None => {
                self.highest_id += 1;
                self.ids.insert(name, self.highest_id);
                self.highest_id
            }
        };
        record.set_cell(COLUMN, id.to_string());
        Ok(())
    }
}
