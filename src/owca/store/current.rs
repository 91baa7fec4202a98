//! The current save: the one that a game opened, or wrote last.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};

use super::error::SaveError;
use super::extras::Extras;
use super::place::Place;
use super::stored::StoredWorld;
use super::{built_in, load, save, write};
use crate::owca::rules::world::World;

#[derive(Debug)]
pub struct CurrentSave {
    pub place: Place,
    pub extras: Extras,
    /// The fingerprint of the world as it was opened or saved. Comparing with this, no rule has to
    /// remember to say that it changed something.
    saved: u64,
}

impl CurrentSave {
    /// Opens a save, or the built-in world if there is none. Also gives its world and any warnings.
    pub fn open(place: Place) -> Result<(CurrentSave, World, Vec<String>), String> {
        let loaded = if place.exists() {
            load::load(&place.folder())
        } else {
            load::parse(built_in::contents())
        };
        let loaded = loaded.map_err(|error| format!("{place}/{error}"))?;
        let StoredWorld { world, extras } = loaded.world;
        let saved = fingerprint(&(&world, &extras));
        let current = CurrentSave {
            place,
            extras,
            saved,
        };
        Ok((current, world, loaded.warnings))
    }

    pub fn title(&self) -> String {
        if self.place.exists() {
            self.place.to_string()
        } else {
            "the built-in world".to_string()
        }
    }

    pub fn lacks_changes_in(&self, world: &World) -> bool {
        fingerprint(&(world, &self.extras)) != self.saved
    }

    /// Saves to `place`, which becomes the current save.
    pub fn write(&mut self, world: &World, place: &Place) -> Result<(), SaveError> {
        let result = save::replace(&write::contents(world, &self.extras), &place.folder());
        if !matches!(result, Err(SaveError::Failed(_))) {
            self.place = place.clone();
            self.saved = fingerprint(&(world, &self.extras));
        }
        result
    }
}

/// A number that is all but certain to differ if the value does.
fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
