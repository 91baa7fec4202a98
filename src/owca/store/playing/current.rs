//! The current save: the one that a game opened, or wrote last.
//!
//! It remembers how the world was at that moment, and how the folder was. If the world differs now,
//! there is something to save. If the folder does, somebody else has written to it.

use super::place::Place;
use crate::owca::rules::world::World;
use crate::owca::store::data::error::SaveError;
use crate::owca::store::data::extras::Extras;
use crate::owca::store::data::stored::StoredWorld;
use crate::owca::store::opening::version::{fingerprint, Version};
use crate::owca::store::opening::{built_in, folder, load};
use crate::owca::store::writing::save::{self, Attempt, MayReplace};
use crate::owca::store::writing::write;

#[derive(Debug)]
pub struct CurrentSave {
    pub place: Place,
    pub extras: Extras,
    /// `None` for the built-in world, which came from no folder.
    pub version: Option<Version>,
    /// The fingerprint of the world as it was saved, or `None` if that is not known. Comparing with
    /// it shows any change, so no rule has to report its changes.
    pub saved_world: Option<u64>,
}

impl CurrentSave {
    /// Opens a save, or the built-in world if there is none. Also gives its world and any warnings.
    pub fn open(place: Place) -> Result<(CurrentSave, World, Vec<String>), String> {
        let in_place = |error| format!("{place}/{error}");
        let (version, contents) = if place.exists()? {
            let reading = folder::read(&place.folder()).map_err(in_place)?;
            (Some(reading.version()), reading.contents)
        } else {
            (None, built_in::contents())
        };
        let loaded = load::parse(contents).map_err(in_place)?;
        let StoredWorld { world, extras } = loaded.world;
        let mut current = CurrentSave {
            place,
            extras,
            version,
            saved_world: None,
        };
        current.saved_world = Some(current.fingerprint_of(&world));
        Ok((current, world, loaded.warnings))
    }

    pub fn title(&self) -> String {
        match self.version {
            Some(_) => self.place.to_string(),
            None => "the built-in world".to_string(),
        }
    }

    pub fn fingerprint_of(&self, world: &World) -> u64 {
        fingerprint((world, &self.extras))
    }

    pub fn has_unsaved_changes(&self, world: &World) -> bool {
        self.saved_world != Some(self.fingerprint_of(world))
    }

    /// Without asking, a game may replace only what it opened or wrote itself.
    pub fn may_replace_unasked(&self, place: &Place) -> MayReplace {
        match &self.version {
            Some(version) if place.is_same_as(&self.place) => MayReplace::Only(version.clone()),
            _ => MayReplace::Nothing,
        }
    }

    /// Tries to save to `place`, which then becomes the current save.
    pub fn write(
        &mut self,
        world: &World,
        place: &Place,
        may: &MayReplace,
    ) -> Result<Attempt, SaveError> {
        let contents = write::contents(world, &self.extras);
        let result = save::attempt(&contents, &place.folder(), may);
        // Use the text that was written, and not the folder, which another program may have changed
        // already.
        let mut version = Version::new(fingerprint(&contents));
        match result {
            Ok(Attempt::Saved) => {}
            Err(SaveError::Untidy(_)) => {
                if let Some(found) = folder::version(&place.folder()) {
                    version.hidden = found.hidden;
                }
            }
            Ok(Attempt::Conflict(_)) | Err(SaveError::Failed(_)) => return result,
        }
        self.place = place.clone();
        self.version = Some(version);
        self.saved_world = Some(self.fingerprint_of(world));
        result
    }
}
