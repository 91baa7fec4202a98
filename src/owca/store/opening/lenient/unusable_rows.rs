//! Makes warnings about rows that have the right format, but that the game cannot use. Such a row
//! has an unknown user, item or species, or offers a product that an earlier row already offers.

use std::collections::HashSet;

use crate::owca::rules::monster::SpeciesId;
use crate::owca::rules::world::{Goods, Offer, UserId};
use crate::owca::store::opening::sheet::{Sheet, Sheets};

/// Returns the warnings about rows that the game cannot use. Rows of one file that have the same
/// problem, such as "unknown user", share one warning.
pub fn warnings(sheets: &Sheets) -> Vec<String> {
    let users: HashSet<UserId> = sheets.users.rows.iter().map(|user| user.id).collect();
    let species: HashSet<SpeciesId> = sheets.species.rows.iter().map(|s| s.id).collect();
    let is_unknown = |goods: &Goods| match goods {
        Goods::Monster(id) => !species.contains(id),
        Goods::Item(_) => false,
        Goods::Unknown(_) => true,
    };

    let (items, monsters) = (&sheets.items, &sheets.monsters);
    let (item_shop, monster_shop) = (&sheets.item_shop, &sheets.monster_shop);
    let warnings = vec![
        row_warning(items, "unknown user", |row| !users.contains(&row.owner)),
        row_warning(items, "unknown item", |row| is_unknown(&row.goods)),
        row_warning(monsters, "unknown user", |row| !users.contains(&row.owner)),
        row_warning(monsters, "unknown monster", |row| {
            !species.contains(&row.species)
        }),
        row_warning(item_shop, "unknown item", |row| is_unknown(&row.goods)),
        repeat_warning(item_shop),
        row_warning(monster_shop, "unknown monster", |row| {
            is_unknown(&row.goods)
        }),
        repeat_warning(monster_shop),
    ];
    // `flatten` drops each `None`, and unwraps each `Some`.
    warnings.into_iter().flatten().collect()
}

fn repeat_warning(shelf: &Sheet<Offer>) -> Option<String> {
    let mut seen = HashSet::new();
    row_warning(shelf, "on sale twice", |offer| {
        let is_new = seen.insert(offer.goods.clone());
        !is_new
    })
}

fn row_warning<T>(
    sheet: &Sheet<T>,
    kind: &str,
    mut is_unusable: impl FnMut(&T) -> bool,
) -> Option<String> {
    let mut lines = Vec::new();
    for (row, line) in sheet.rows.iter().zip(&sheet.lines) {
        if is_unusable(row) {
            lines.push(line);
        }
    }
    let rows = match lines.len() {
        0 => return None,
        1 => "this row is".to_string(),
        count => format!("this row and {} more are", count - 1),
    };
    let (file, line) = (sheet.file.name, lines[0]);
    Some(format!(
        "{file}:{line}: {kind}; {rows} kept, but out of play"
    ))
}
