//! Rows that are well formed but make no sense together: they point at nothing, or say one thing
//! twice.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use crate::owca::rules::{gain, Goods, Item, Offer, Table, UserId, World};
use crate::owca::store::files::{self, File};

/// A warning for each file and kind of row that is kept out of play.
pub fn stray_rows(world: &World) -> Vec<String> {
    let users: HashSet<_, ById> = world.users.iter().map(|user| user.id).collect();
    let species: HashSet<_, ById> = world.species.iter().map(|species| species.id).collect();
    let is_unknown = |goods: &Goods| match goods {
        Goods::Monster(id) => !species.contains(id),
        Goods::Item(_) => false,
        Goods::Unknown(_) => true,
    };
    let (items, monsters) = (&world.items, &world.monsters);
    let (item_shop, monster_shop) = (&world.item_shop, &world.monster_shop);
    let warnings = vec![
        warning(&files::ITEMS, items, "unknown user", |row| {
            !users.contains(&row.owner)
        }),
        warning(&files::ITEMS, items, "unknown item", |row| {
            is_unknown(&row.goods)
        }),
        warning(&files::MONSTERS, monsters, "unknown user", |row| {
            !users.contains(&row.owner)
        }),
        warning(&files::MONSTERS, monsters, "unknown monster", |row| {
            !species.contains(&row.species)
        }),
        warning(&files::ITEM_SHOP, item_shop, "unknown item", |row| {
            is_unknown(&row.goods)
        }),
        second_offers(&files::ITEM_SHOP, item_shop),
        warning(
            &files::MONSTER_SHOP,
            monster_shop,
            "unknown monster",
            |row| is_unknown(&row.goods),
        ),
        second_offers(&files::MONSTER_SHOP, monster_shop),
    ];
    warnings.into_iter().flatten().collect()
}

fn second_offers(file: &File, shelf: &Table<Offer>) -> Option<String> {
    let mut seen = HashSet::new();
    warning(file, shelf, "on sale twice", |offer| {
        !seen.insert(offer.goods.clone())
    })
}

fn warning<T>(
    file: &File,
    table: &Table<T>,
    kind: &str,
    mut is_stray: impl FnMut(&T) -> bool,
) -> Option<String> {
    let mut strays = table.rows.iter().filter(|row| is_stray(&row.value));
    let line = strays.next()?.line;
    let rows = match strays.count() {
        0 => "this row is".to_string(),
        more => format!("this row and {more} more are"),
    };
    Some(format!(
        "{}:{line}: {kind}; {rows} kept, but out of play",
        file.name
    ))
}

/// Adds up two rows for one user's item in the first.
pub fn merge_item_rows(world: &mut World) {
    let rows = &mut world.items.rows;
    let mut first_rows: HashMap<UserId, [Option<usize>; Item::ALL.len()], ById> =
        HashMap::default();
    let mut kept = 0;
    for at in 0..rows.len() {
        let holding = rows[at].value.clone();
        if let Goods::Item(item) = holding.goods {
            let first =
                *first_rows.entry(holding.owner).or_default()[item as usize].get_or_insert(kept);
            if first < kept {
                gain(&mut rows[first].value.quantity, holding.quantity);
                continue;
            }
        }
        // The rows that stay gather at the front, in their order.
        rows.swap(kept, at);
        kept += 1;
    }
    rows.truncate(kept);
}

/// A large save looks up millions of ids, and the usual hasher is slow for so small a key.
type ById = BuildHasherDefault<IdHasher>;

#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write_u64(&mut self, id: u64) {
        // Any large odd number stirs the id into the high bits. The rotation brings some down.
        self.0 = id.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("an id is one u64")
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
