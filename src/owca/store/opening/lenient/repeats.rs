//! Merges rows that have the same user and the same item, by adding their quantities. Some programs
//! write a new row for each purchase, but the rules expect only one row.

use std::collections::{HashMap, HashSet};

use crate::owca::rules::limits::add_capped;
use crate::owca::rules::world::{Goods, OwnedItem};
use crate::owca::store::data::extras::ExtraColumn;
use crate::owca::store::opening::sheet::Sheet;

pub fn merge_items(sheet: Sheet<OwnedItem>) -> Sheet<OwnedItem> {
    if !has_repeats(&sheet.rows) {
        return sheet;
    }
    let mut merged: Sheet<OwnedItem> = Sheet::new(sheet.file);
    // For each pair of a user and an item, `first_rows` has the index of their row in `merged`.
    // `new_indexes[i]` is the index in `merged` of the row that had index `i` in `sheet`.
    let mut first_rows = HashMap::new();
    let mut new_indexes = Vec::new();
    for (row, line) in sheet.rows.into_iter().zip(sheet.lines) {
        let next = merged.rows.len();
        let index = match row.goods {
            // `or_insert` returns the index that is stored for this key. For a new key, it stores
            // and returns `next`.
            Goods::Item(item) => *first_rows.entry((row.owner, item)).or_insert(next),
            _ => next,
        };
        if index == next {
            merged.push(row, line);
        } else {
            add_capped(&mut merged.rows[index].quantity, row.quantity);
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
    // `insert` returns false if the set already had this user and item.
    rows.iter().any(|row| match row.goods {
        Goods::Item(item) => !seen.insert((row.owner, item)),
        _ => false,
    })
}

/// Updates an extra column after rows were merged. Each cell moves to its row's new index. If two
/// merged rows have different texts, such as `a` and `b`, the new cell is `a | b`.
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
