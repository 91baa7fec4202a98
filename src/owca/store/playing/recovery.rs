//! A copy of the changes that are not saved yet, for after Ctrl-C, a closed window or a crash.
//!
//! In those cases the game cannot run any more code, so it updates the copy while it plays. Each
//! game has a folder of its own, with a name that no save can have:
//!
//! ```text
//! data/.recovery-RANDOM/
//!     alive          kept open for as long as the game runs
//!     copy/origin    the save that the game was playing, and its version
//!     copy/world/    the world, written just as a save is
//! ```
//!
//! If no game has `alive` open, the folder was abandoned. A new game takes it over by renaming its
//! `copy` into a folder of its own. Only one rename can succeed, so two games never share a copy.

use std::cmp::Reverse;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::alive::marker::{self, Marker};
use super::current::CurrentSave;
use super::place::{Place, DEFAULT_PATH};
use crate::owca::rules::world::World;
use crate::owca::store::data::error::LoadError;
use crate::owca::store::data::stored::StoredWorld;
use crate::owca::store::opening::load;
use crate::owca::store::opening::version::Version;
use crate::owca::store::writing::save::{self, MayReplace};
use crate::owca::store::writing::{temporary, write};

const PREFIX: &str = ".recovery";
const ALIVE: &str = "alive";
const COPY: &str = "copy";
const ORIGIN: &str = "copy/origin";
const WORLD: &str = "copy/world";

/// One game's recovery folder. Dropping it leaves the folder as a crash would.
#[derive(Debug)]
pub struct Recovery {
    folder: PathBuf,
    alive: Option<Marker>,
    /// The fingerprint of the world in the copy.
    kept_world: Option<u64>,
}

/// The folders of games that ended with unsaved changes, the latest first.
pub fn abandoned(data: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for folder in temporary::find_all(data, PREFIX).unwrap_or_default() {
        if marker::is_in_use(&folder.join(ALIVE)) {
            continue;
        }
        match folder.join(WORLD).try_exists() {
            Ok(true) => folders.push(folder),
            // Its game ended while it was making the folder, or removing it.
            Ok(false) => {
                let _ = fs::remove_dir_all(folder);
            }
            Err(_) => {}
        }
    }
    let modified = |path: PathBuf| fs::metadata(path).ok()?.modified().ok();
    folders.sort_by_cached_key(|folder| Reverse(modified(folder.join(WORLD))));
    folders
}

impl Recovery {
    /// Writes nothing yet.
    pub fn new(data: &Path) -> Recovery {
        Recovery {
            folder: temporary::new_path(data, PREFIX),
            alive: None,
            kept_world: None,
        }
    }

    /// Fails if another game has taken the copy first.
    pub fn take_over(data: &Path, abandoned: &Path) -> io::Result<Recovery> {
        let mut recovery = Recovery::new(data);
        recovery.make_folder()?;
        if let Err(cause) = fs::rename(abandoned.join(COPY), recovery.folder.join(COPY)) {
            recovery.discard();
            return Err(cause);
        }
        let _ = fs::remove_dir_all(abandoned);
        Ok(recovery)
    }

    /// Brings the copy up to date. `Box<dyn Error>` holds an error of any type, so that `?` works
    /// on both kinds here.
    pub fn keep(&mut self, current: &CurrentSave, world: &World) -> Result<(), Box<dyn Error>> {
        let fingerprint = Some(current.fingerprint_of(world));
        let world_folder = self.folder.join(WORLD);
        if !world_folder.exists() {
            self.make_folder()?;
            fs::create_dir_all(self.folder.join(COPY))?;
            self.write_origin(current)?;
        } else if fingerprint == self.kept_world {
            return Ok(());
        }
        let contents = write::contents(world, &current.extras);
        save::attempt(&contents, &world_folder, &MayReplace::Anything)?;
        self.kept_world = fingerprint;
        Ok(())
    }

    /// The game in the copy. `any_place` says where the working folder is.
    pub fn open(&self, any_place: &Place) -> Result<(CurrentSave, World), LoadError> {
        let (path, version) = self.origin();
        let StoredWorld { world, extras } = load::load(&self.folder.join(WORLD))?.world;
        let current = CurrentSave {
            place: any_place.at(&path),
            extras,
            version,
            saved_world: None,
        };
        Ok((current, world))
    }

    pub fn discard(&mut self) {
        // A folder is removed one file at a time. Rename it first, so that a crash cannot leave
        // half of a copy.
        let _ = fs::rename(self.folder.join(COPY), self.folder.join("discarded"));
        self.alive = None;
        let _ = fs::remove_dir_all(&self.folder);
    }

    fn make_folder(&mut self) -> io::Result<()> {
        if !self.folder.exists() {
            fs::create_dir_all(&self.folder)?;
            // The marker cannot be made on every disk. The copy is still useful without it.
            self.alive = marker::create(&self.folder.join(ALIVE)).ok();
        }
        Ok(())
    }

    /// The version is kept so that a recovered game, too, asks before it replaces a changed save.
    fn write_origin(&self, current: &CurrentSave) -> io::Result<()> {
        let version = match &current.version {
            Some(version) => version.files.to_string(),
            None => "none".to_string(),
        };
        let text = format!("{version}\n{}", current.place);
        fs::write(self.folder.join(ORIGIN), text)
    }

    /// The path and the version of the save that the copy's game was playing. A power cut may lose
    /// them. The copy is then treated as a game of the built-in world, which asks before it
    /// replaces any save.
    pub fn origin(&self) -> (String, Option<Version>) {
        let text = fs::read_to_string(self.folder.join(ORIGIN)).unwrap_or_default();
        let (version, path) = text.split_once('\n').unwrap_or(("none", DEFAULT_PATH));
        (path.to_string(), version.parse().ok().map(Version::new))
    }
}
