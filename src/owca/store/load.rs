//! Opens a save (F14). Loading writes nothing, so a save that is refused stays as it was.

use std::collections::HashMap;
use std::fs;
use std::hash::Hash;
use std::io;
use std::path::Path;

use super::cells::Cells;
use super::files::{self, File};
use super::lenient::{self, Header, SpeciesNames};
use super::{built_in, check_size, LoadError, READY};
use crate::owca::rules::{Row, Table, World};

/// A save that opened.
#[non_exhaustive]
pub struct Loaded {
    /// What it holds.
    pub world: World,
    /// What was odd about it: a line for each file and kind of oddity.
    pub warnings: Vec<String>,
}

/// Reads the six files in `folder`.
pub fn load(folder: &Path) -> Result<Loaded, LoadError> {
    read_world(&|name| read_text(folder, name))
}

pub fn load_built_in() -> Result<Loaded, LoadError> {
    let find = |name: &str| built_in::FILES.iter().find(|(file, _)| *file == name);
    read_world(&|name| Ok(find(name).map(|(_, text)| text.to_string())))
}

/// Gives the text of the file with a name, or `None` if it is missing.
type Source<'a> = &'a dyn Fn(&str) -> io::Result<Option<String>>;

fn read_world(source: Source<'_>) -> Result<Loaded, LoadError> {
    let mut loader = Loader {
        source,
        warnings: Vec::new(),
    };
    let mut world = World {
        users: loader.table(&files::USERS, files::read_user)?,
        species: loader.table(&files::SPECIES, files::read_species)?,
        items: loader.table(&files::ITEMS, files::read_holding)?,
        item_shop: loader.table(&files::ITEM_SHOP, files::read_item_offer)?,
        monster_shop: loader.table(&files::MONSTER_SHOP, files::read_monster_offer)?,
        monsters: Table::new(),
    };
    refuse_repeats(&files::USERS, "id", &world.users, |user| user.id)?;
    refuse_repeats(&files::USERS, "username", &world.users, |user| &user.name)?;
    refuse_repeats(&files::SPECIES, "id", &world.species, |species| species.id)?;

    // This file comes last because it may name a species instead of giving its id.
    let mut names = SpeciesNames::of(&world);
    world.monsters = loader.table(&files::MONSTERS, |row| files::read_owned(row, &mut names))?;

    let mut warnings = loader.warnings;
    warnings.extend(lenient::stray_rows(&world));
    lenient::merge_item_rows(&mut world);
    Ok(Loaded { world, warnings })
}

struct Loader<'a> {
    source: Source<'a>,
    warnings: Vec<String>,
}

impl Loader<'_> {
    fn table<T>(
        &mut self,
        file: &File,
        read_row: impl FnMut(&Cells<'_>) -> Result<T, String>,
    ) -> Result<Table<T>, LoadError> {
        let text = (self.source)(file.name).map_err(|cause| file.error(None, cause.to_string()))?;
        let lack = match text {
            Some(text) if !lenient::is_blank(&text) => return read_table(file, &text, read_row),
            Some(_) => "empty",
            None => "missing",
        };
        if file.needed {
            return Err(file.header_error(None, lack));
        }
        self.warnings
            .push(format!("{}: {lack}, so it has no rows", file.name));
        Ok(Table::new())
    }
}

fn read_text(folder: &Path, name: &str) -> io::Result<Option<String>> {
    // A save that was cut short may have left the newer file in READY.
    let ready = folder.join(READY).join(name);
    let path = if ready.try_exists()? {
        Some(ready)
    } else {
        lenient::find_file(folder, name)?
    };
    let Some(path) = path else { return Ok(None) };

    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "not a file"));
    }
    check_size(metadata.len())?;
    Ok(Some(lenient::decode(fs::read(path)?)))
}

fn read_table<T>(
    file: &File,
    text: &str,
    mut read_row: impl FnMut(&Cells<'_>) -> Result<T, String>,
) -> Result<Table<T>, LoadError> {
    let (header, mut reader) = Header::find(file, text)?;
    let mut table = Table::new();
    let mut cells = Vec::new();
    while let Some(line) = reader.next_row(&mut cells) {
        let at_line = |cause| file.error(Some(line), cause);
        let row = Cells::new(&header, &cells).map_err(at_line)?;
        table.rows.push(Row {
            value: read_row(&row).map_err(at_line)?,
            line,
            extra: row.extra(),
        });
    }
    let filled = table
        .rows
        .iter()
        .map(|row| row.extra.len())
        .max()
        .unwrap_or(0);
    table.extra_columns = header.extra_columns(filled);
    Ok(table)
}

fn refuse_repeats<'a, T, K: Eq + Hash>(
    file: &File,
    column: &str,
    table: &'a Table<T>,
    key: impl Fn(&'a T) -> K,
) -> Result<(), LoadError> {
    let mut lines = HashMap::with_capacity(table.rows.len());
    for row in &table.rows {
        if let Some(first) = lines.insert(key(&row.value), row.line) {
            return Err(file.error(
                Some(row.line),
                format!("the same {column} as on line {first}"),
            ));
        }
    }
    Ok(())
}
