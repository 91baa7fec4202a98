//! Some programs add a row for each purchase. The rules expect one row for each user's item, so the
//! later rows are added to the first.

use std::collections::{HashMap, HashSet};

use crate::owca::rules::limits::gain;
use crate::owca::rules::world::{Goods, OwnedItem};
use crate::owca::store::data::extras::ExtraColumn;
use crate::owca::store::opening::sheet::Sheet;

pub fn merge_items(sheet: Sheet<OwnedItem>) -> Sheet<OwnedItem> {
    if !has_repeats(&sheet.rows) {
        return sheet;
    }
    let mut merged: Sheet<OwnedItem> = Sheet::new(sheet.file);
    // Where each user's item is in `merged`, and where each of the old rows has ended up.
    let mut first_rows = HashMap::new();
    let mut new_indexes = Vec::new();
    for (row, line) in sheet.rows.into_iter().zip(sheet.lines) {
        let next = merged.rows.len();
        let index = match row.goods {
            // `or_insert` gives the index that the key has, or makes it `next` if it has none.
            Goods::Item(item) => *first_rows.entry((row.owner, item)).or_insert(next),
            _ => next,
        };
        if index == next {
            merged.push(row, line);
        } else {
            gain(&mut merged.rows[index].quantity, row.quantity);
        }
        new_indexes.push(index);
    }
    for column in sheet.extra {
        merged.extra.push(merge_cells(column, &new_indexes));
    }
    merged
}

fn has_repeats(rows: &[OwnedItem]) -> bool {
    let mut seen = HashSet::with_capacity(rows.len());
    // `insert` tells whether the value was new.
    rows.iter().any(|row| match row.goods {
        Goods::Item(item) => !seen.insert((row.owner, item)),
        _ => false,
    })
}

/// Moves each cell to its row's new index. Where rows became one, so do their cells.
fn merge_cells(column: ExtraColumn, new_indexes: &[usize]) -> ExtraColumn {
    let mut merged = ExtraColumn::new(&column.name);
    for (old_index, cell) in column.cells {
        let text = merged.cells.entry(new_indexes[old_index]).or_default();
        if text.is_empty() {
            *text = cell;
        } else if *text != cell {
            *text += " | ";
            *text += &cell;
        }
    }
    merged
}
