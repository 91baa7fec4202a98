//! The six files of a save. Each has its columns, and its row's reader and writer, side by side.

use super::cells::{marked, Cells};
use super::csv::Writer;
use super::lenient::{spelling, SpeciesNames};
use super::LoadError;
use crate::owca::rules::{
    Goods, Holding, Item, Offer, Owned, Role, Species, SpeciesId, Stats, User, UserId,
};
use crate::owca::rules::{MAX_LEVEL, MAX_NUMBER};

pub struct File {
    pub name: &'static str,
    pub columns: &'static [&'static str],
    /// Whether a save is refused without it.
    pub needed: bool,
}

impl File {
    pub fn error(&self, line: Option<usize>, cause: String) -> LoadError {
        LoadError {
            file: self.name,
            line,
            cause,
        }
    }

    /// An error that also shows the header to write.
    pub fn header_error(&self, line: Option<usize>, cause: &str) -> LoadError {
        self.error(
            line,
            format!("{cause}; it needs the header {}", self.columns.join(";")),
        )
    }
}

pub const ALL: [&File; 6] = [
    &USERS,
    &SPECIES,
    &ITEMS,
    &MONSTERS,
    &ITEM_SHOP,
    &MONSTER_SHOP,
];

pub const USERS: File = File {
    name: "user.csv",
    columns: &["id", "username", "password", "role", "oc"],
    needed: true,
};

pub fn read_user(row: &Cells<'_>) -> Result<User, String> {
    let [id, username, password, role, oc] = row.fields();
    Ok(User {
        id: UserId(id.number()?),
        name: username.text(),
        password: password.text(),
        role: spelling::role(role.cell).ok_or_else(|| role.mistake("agent or admin"))?,
        oc: oc.number()?,
    })
}

pub fn write_user(user: &User, out: &mut Writer) {
    let role = match user.role {
        Role::Agent => "agent",
        Role::Admin => "admin",
    };
    out.number(user.id.0)
        .cell(&marked(&user.name))
        .cell(&marked(&user.password));
    out.cell(role).number(user.oc);
}

pub const SPECIES: File = File {
    name: "monster.csv",
    columns: &["id", "type", "atk_power", "def_power", "hp"],
    needed: true,
};

pub fn read_species(row: &Cells<'_>) -> Result<Species, String> {
    let [id, name, atk, def, hp] = row.fields();
    Ok(Species {
        id: SpeciesId(id.number()?),
        name: name.text(),
        base: Stats {
            atk: atk.number()?,
            def: def.number()?,
            hp: hp.number_within(1, MAX_NUMBER)?,
        },
    })
}

pub fn write_species(species: &Species, out: &mut Writer) {
    let Stats { atk, def, hp } = species.base;
    out.number(species.id.0)
        .cell(&marked(&species.name))
        .number(atk)
        .number(def)
        .number(hp);
}

pub const ITEMS: File = File {
    name: "item_inventory.csv",
    columns: &["user_id", "type", "quantity"],
    needed: false,
};

pub fn read_holding(row: &Cells<'_>) -> Result<Holding, String> {
    let [user, item, quantity] = row.fields();
    let (owner, goods) = (UserId(user.number()?), spelling::item(item.cell));
    Ok(Holding {
        owner,
        goods,
        quantity: quantity.number()?,
    })
}

pub fn write_holding(holding: &Holding, out: &mut Writer) {
    write_goods(&holding.goods, out.number(holding.owner.0)).number(holding.quantity);
}

pub const MONSTERS: File = File {
    name: "monster_inventory.csv",
    columns: &["user_id", "monster_id", "level"],
    needed: false,
};

pub fn read_owned(row: &Cells<'_>, names: &mut SpeciesNames) -> Result<Owned, String> {
    let [user, monster, level] = row.fields();
    let species = if row.header.names_species {
        names.id_of(&monster)?
    } else {
        SpeciesId(monster.number()?)
    };
    Ok(Owned {
        owner: UserId(user.number()?),
        species,
        level: level.number_within(1, MAX_LEVEL)?,
    })
}

pub fn write_owned(owned: &Owned, out: &mut Writer) {
    out.number(owned.owner.0)
        .number(owned.species.0)
        .number(owned.level);
}

pub const ITEM_SHOP: File = File {
    name: "item_shop.csv",
    columns: &["type", "stock", "price"],
    needed: false,
};

pub const MONSTER_SHOP: File = File {
    name: "monster_shop.csv",
    columns: &["monster_id", "stock", "price"],
    needed: false,
};

pub fn read_item_offer(row: &Cells<'_>) -> Result<Offer, String> {
    let [item, stock, price] = row.fields();
    Ok(Offer {
        goods: spelling::item(item.cell),
        stock: stock.number()?,
        price: price.number()?,
    })
}

pub fn read_monster_offer(row: &Cells<'_>) -> Result<Offer, String> {
    let [id, stock, price] = row.fields();
    let goods = Goods::Monster(SpeciesId(id.number()?));
    Ok(Offer {
        goods,
        stock: stock.number()?,
        price: price.number()?,
    })
}

pub fn write_offer(offer: &Offer, out: &mut Writer) {
    write_goods(&offer.goods, out)
        .number(offer.stock)
        .number(offer.price);
}

fn write_goods<'a>(goods: &Goods, out: &'a mut Writer) -> &'a mut Writer {
    match goods {
        Goods::Monster(id) => out.number(id.0),
        Goods::Item(Item::Ball) => out.cell("monster_ball"),
        Goods::Item(potion) => out.cell(potion.name()),
        Goods::Unknown(name) => out.cell(name),
    }
}
