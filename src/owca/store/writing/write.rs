//! Turns a world into the text of its six files: the reverse of `load.rs`.

use crate::owca::rules::world::{Offer, World};
use crate::owca::store::data::extras::ExtraColumns;
use crate::owca::store::format::csv::Writer;
use crate::owca::store::format::files::{self, FileContents, SaveFile};
use crate::owca::store::format::rows;

pub fn contents(world: &World, extras: &ExtraColumns) -> FileContents {
    let mut save = SaveBuilder {
        extras,
        contents: FileContents::new(),
    };
    save.add_file(&files::USERS, &world.users, rows::write_user);
    save.add_file(&files::SPECIES, &world.species, rows::write_species);
    save.add_file(&files::ITEMS, &world.items, rows::write_item);
    save.add_file(&files::MONSTERS, &world.monsters, rows::write_monster);
    save.add_shop(&files::ITEM_SHOP, &world.item_shop);
    save.add_shop(&files::MONSTER_SHOP, &world.monster_shop);
    save.contents
}

struct SaveBuilder<'a> {
    extras: &'a ExtraColumns,
    contents: FileContents,
}

impl SaveBuilder<'_> {
    /// Builds the text of one CSV file, and adds it to `self.contents`. `T` is the type of the
    /// file's rows, and the function `write_row` writes one row.
    fn add_file<T>(&mut self, file: &SaveFile, rows: &[T], write_row: fn(&T, &mut Writer)) {
        let mut out = self.start_file(file);
        for (index, row) in rows.iter().enumerate() {
            write_row(row, &mut out);
            self.end_row(file, index, &mut out);
        }
        self.contents.insert(file.name, out.text.into_bytes());
    }

    fn add_shop(&mut self, file: &SaveFile, offers: &[Offer]) {
        let mut out = self.start_file(file);
        for (index, offer) in offers.iter().enumerate() {
            if !offer.is_removed {
                rows::write_offer(offer, &mut out);
                self.end_row(file, index, &mut out);
            }
        }
        self.contents.insert(file.name, out.text.into_bytes());
    }

    /// Makes a CSV writer, and writes the file's header to it.
    fn start_file(&self, file: &SaveFile) -> Writer {
        let mut out = Writer::default();
        for name in file.columns {
            out.cell(name);
        }
        for column in &self.extras[file.name] {
            out.cell(&column.name);
        }
        out.end_row();
        out
    }

    /// Writes the row's cells for the extra columns, which the rules do not use, and then ends the
    /// row.
    fn end_row(&self, file: &SaveFile, index: usize, out: &mut Writer) {
        for column in &self.extras[file.name] {
            match column.cells.get(&index) {
                Some(cell) => out.cell(cell),
                None => out.cell(""),
            }
        }
        out.end_row();
    }
}
