//! The recovery copy: a backup of unsaved changes, for use after Ctrl-C, a closed window or a
//! crash.
//!
//! In those cases the game stops at once, so it must update the copy while it is still running.
//! Each game has its own folder for the copy. A player cannot save a game under such a name:
//!
//! ```text
//! data/.recovery-RANDOM/
//!     alive          kept open for as long as the game runs
//!     copy/origin    the save that the game was playing, and its version
//!     copy/world/    the world, written just as a save is
//! ```
//!
//! If no game has the file `alive` open, the folder's game has ended. A new game can then move
//! `copy` into its own folder, with a rename. Only one such rename can succeed, so two games never
//! share a copy.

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
use crate::owca::store::writing::save::{self, ReplaceRule};
use crate::owca::store::writing::{temporary, write};

const FOLDER_PREFIX: &str = ".recovery";
const MARKER_FILE: &str = "alive";
const COPY_FOLDER: &str = "copy";
const ORIGIN_FILE: &str = "copy/origin";
const WORLD_FOLDER: &str = "copy/world";

/// The folder with one game's backup of unsaved changes. Dropping this value does not delete the
/// folder; only `discard` does.
#[derive(Debug)]
pub struct Recovery {
    folder: PathBuf,
    alive: Option<Marker>,
    /// The hash of the world that was last written to the backup.
    kept_world: Option<u64>,
}

/// The folders of games that ended with unsaved changes, the latest first.
pub fn abandoned_folders(data: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for folder in temporary::find_all(data, FOLDER_PREFIX).unwrap_or_default() {
        if marker::is_in_use(&folder.join(MARKER_FILE)) {
            continue;
        }
        match folder.join(WORLD_FOLDER).try_exists() {
            Ok(true) => folders.push(folder),
            // This folder has no world: its game ended while creating or removing the folder.
            Ok(false) => {
                let _ = fs::remove_dir_all(folder);
            }
            Err(_) => {}
        }
    }
    let modified = |path: PathBuf| fs::metadata(path).ok()?.modified().ok();
    folders.sort_by_cached_key(|folder| Reverse(modified(folder.join(WORLD_FOLDER))));
    folders
}

impl Recovery {
    /// Chooses a path for the folder inside `data`. Nothing is written to the disk yet.
    pub fn new(data: &Path) -> Recovery {
        Recovery {
            folder: temporary::new_path(data, FOLDER_PREFIX),
            alive: None,
            kept_world: None,
        }
    }

    /// Moves the backup from the `abandoned` folder of an ended game into a new folder for this
    /// game. Fails if another game has moved the backup first.
    pub fn take_over(data: &Path, abandoned: &Path) -> io::Result<Recovery> {
        let mut recovery = Recovery::new(data);
        recovery.make_folder()?;
        if let Err(cause) = fs::rename(
            abandoned.join(COPY_FOLDER),
            recovery.folder.join(COPY_FOLDER),
        ) {
            recovery.discard();
            return Err(cause);
        }
        let _ = fs::remove_dir_all(abandoned);
        Ok(recovery)
    }

    /// Writes the world to the backup, if the world has changed. `Box<dyn Error>` can contain any
    /// type of error, so `?` works here on both `io::Error` and `SaveError`.
    pub fn update_copy(
        &mut self,
        current: &CurrentSave,
        world: &World,
    ) -> Result<(), Box<dyn Error>> {
        let fingerprint = Some(current.fingerprint_of(world));
        let world_folder = self.folder.join(WORLD_FOLDER);
        if !world_folder.exists() {
            self.make_folder()?;
            fs::create_dir_all(self.folder.join(COPY_FOLDER))?;
            self.write_origin(current)?;
        } else if fingerprint == self.kept_world {
            return Ok(());
        }
        let contents = write::contents(world, &current.extras);
        save::attempt(&contents, &world_folder, &ReplaceRule::Anything)?;
        self.kept_world = fingerprint;
        Ok(())
    }

    /// Loads the game from the backup. `any_place` is used only to get the working folder.
    pub fn open(&self, any_place: &Place) -> Result<(CurrentSave, World), LoadError> {
        let (path, version) = self.origin();
        let StoredWorld { world, extras } = load::load(&self.folder.join(WORLD_FOLDER))?.world;
        let current = CurrentSave {
            place: any_place.with_path(&path),
            extras,
            version,
            saved_world: None,
        };
        Ok((current, world))
    }

    pub fn discard(&mut self) {
        // A folder is removed one file at a time. So rename the copy first. Then a crash during the
        // removal cannot leave an incomplete copy that looks usable.
        let _ = fs::rename(self.folder.join(COPY_FOLDER), self.folder.join("discarded"));
        self.alive = None;
        let _ = fs::remove_dir_all(&self.folder);
    }

    fn make_folder(&mut self) -> io::Result<()> {
        if !self.folder.exists() {
            fs::create_dir_all(&self.folder)?;
            // Some disks do not support the marker, which shows that this game is running. The
            // backup is still useful without the marker.
            self.alive = marker::create(&self.folder.join(MARKER_FILE)).ok();
        }
        Ok(())
    }

    /// Records the path of the current save, and a hash of its files. After a crash, a different
    /// hash shows that another program changed those files. Then `save` asks the player first.
    fn write_origin(&self, current: &CurrentSave) -> io::Result<()> {
        let version = match &current.version {
            Some(version) => version.files.to_string(),
            None => "none".to_string(),
        };
        let text = format!("{version}\n{}", current.place);
        fs::write(self.folder.join(ORIGIN_FILE), text)
    }

    /// Reads what `write_origin` recorded: the path and the hash of the saved game. After a power
    /// failure, that file may be lost. Then this returns the default path and no hash, so the game
    /// asks before it replaces any saved game.
    pub fn origin(&self) -> (String, Option<Version>) {
        let text = fs::read_to_string(self.folder.join(ORIGIN_FILE)).unwrap_or_default();
        let (version, path) = text.split_once('\n').unwrap_or(("none", DEFAULT_PATH));
        (path.to_string(), version.parse().ok().map(Version::new))
    }
}
