//! Turns a world into the text of its six files: the reverse of `load.rs`.

use super::extras::Extras;
use super::files::{self, Contents, SaveFile};
use super::{csv, rows};
use crate::owca::rules::world::World;

pub fn contents(world: &World, extras: &Extras) -> Contents {
    let mut writer = Writer {
        extras,
        contents: Contents::new(),
    };
    writer.add(&files::USERS, &world.users, rows::user_cells);
    writer.add(&files::SPECIES, &world.species, rows::species_cells);
    writer.add(&files::ITEMS, &world.items, rows::item_cells);
    writer.add(&files::MONSTERS, &world.monsters, rows::monster_cells);
    writer.add(&files::ITEM_SHOP, &world.item_shop, rows::offer_cells);
    writer.add(&files::MONSTER_SHOP, &world.monster_shop, rows::offer_cells);
    writer.contents
}

struct Writer<'a> {
    extras: &'a Extras,
    contents: Contents,
}

impl Writer<'_> {
    /// `T` is the type of the file's rows, and `cells_of` knows how to write one.
    fn add<T>(&mut self, file: &SaveFile, rows: &[T], cells_of: fn(&T) -> Vec<String>) {
        let extra = &self.extras[file.name];
        let mut text = String::new();

        let mut names: Vec<String> = file.columns.iter().map(|name| name.to_string()).collect();
        names.extend(extra.iter().map(|column| column.name.clone()));
        csv::write_row(&mut text, &names);

        for (index, row) in rows.iter().enumerate() {
            let mut cells = cells_of(row);
            if cells.is_empty() {
                continue;
            }
            for column in extra {
                cells.push(column.cells.get(&index).cloned().unwrap_or_default());
            }
            csv::write_row(&mut text, &cells);
        }
        self.contents.insert(file.name, text.into_bytes());
    }
}
