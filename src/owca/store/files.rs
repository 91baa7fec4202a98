//! The six files of a save. Each has its columns, and its row's reader and writer, side by side.

use super::cells::{marked, Cells};
use super::csv::Writer;
use super::lenient::spelling;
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
        LoadError { file: self.name, line, cause }
    }

    /// An error that also shows the header to write.
    pub fn header_error(&self, line: Option<usize>, cause: &str) -> LoadError {
        self.error(line, format!("{cause}; it needs the header {}", self.columns.join(";")))
    }
}

pub const ALL: [&File; 6] = [&USERS, &SPECIES, &ITEMS, &MONSTERS, &ITEM_SHOP, &MONSTER_SHOP];

pub const USERS: File =
    File { name: "user.csv", columns: &["id", "username", "password", "role", "oc"], needed: true };

pub fn read_user(row: &Cells<'_>) -> Result<User, String> {
    Ok(User {
        id: UserId(row.number("id")?),
        name: row.text("username"),
        password: row.text("password"),
        role: spelling::role(row.cell("role"))
            .ok_or_else(|| row.mistake("role", "agent or admin"))?,
        oc: row.number("oc")?,
    })
}

pub fn write_user(user: &User, out: &mut Writer) {
    let role = match user.role {
        Role::Agent => "agent",
        Role::Admin => "admin",
    };
    out.number(user.id.0).cell(&marked(&user.name)).cell(&marked(&user.password));
    out.cell(role).number(user.oc);
}

pub const SPECIES: File = File {
    name: "monster.csv",
    columns: &["id", "type", "atk_power", "def_power", "hp"],
    needed: true,
};

pub fn read_species(row: &Cells<'_>) -> Result<Species, String> {
    let id = SpeciesId(row.number("id")?);
    let (atk, def) = (row.number("atk_power")?, row.number("def_power")?);
    let hp = row.number_within("hp", 1, MAX_NUMBER)?;
    Ok(Species { id, name: row.text("type"), base: Stats { atk, def, hp } })
}

pub fn write_species(species: &Species, out: &mut Writer) {
    let Stats { atk, def, hp } = species.base;
    out.number(species.id.0).cell(&marked(&species.name)).number(atk).number(def).number(hp);
}

pub const ITEMS: File =
    File { name: "item_inventory.csv", columns: &["user_id", "type", "quantity"], needed: false };

pub fn read_holding(row: &Cells<'_>) -> Result<Holding, String> {
    let owner = UserId(row.number("user_id")?);
    Ok(Holding {
        owner,
        goods: spelling::item(row.cell("type")),
        quantity: row.number("quantity")?,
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

pub fn read_owned(row: &Cells<'_>, species: SpeciesId) -> Result<Owned, String> {
    let owner = UserId(row.number("user_id")?);
    Ok(Owned { owner, species, level: row.number_within("level", 1, MAX_LEVEL)? })
}

pub fn write_owned(owned: &Owned, out: &mut Writer) {
    out.number(owned.owner.0).number(owned.species.0).number(owned.level);
}

pub const ITEM_SHOP: File =
    File { name: "item_shop.csv", columns: &["type", "stock", "price"], needed: false };

pub const MONSTER_SHOP: File =
    File { name: "monster_shop.csv", columns: &["monster_id", "stock", "price"], needed: false };

pub fn read_item_offer(row: &Cells<'_>) -> Result<Offer, String> {
    read_offer(row, spelling::item(row.cell("type")))
}

pub fn read_monster_offer(row: &Cells<'_>) -> Result<Offer, String> {
    read_offer(row, Goods::Monster(SpeciesId(row.number("monster_id")?)))
}

fn read_offer(row: &Cells<'_>, goods: Goods) -> Result<Offer, String> {
    Ok(Offer { goods, stock: row.number("stock")?, price: row.number("price")? })
}

pub fn write_offer(offer: &Offer, out: &mut Writer) {
    write_goods(&offer.goods, out).number(offer.stock).number(offer.price);
}

fn write_goods<'a>(goods: &Goods, out: &'a mut Writer) -> &'a mut Writer {
    match goods {
        Goods::Monster(id) => out.number(id.0),
        Goods::Item(Item::Ball) => out.cell("monster_ball"),
        Goods::Item(potion) => out.cell(potion.name()),
        Goods::Unknown(name) => out.cell(name),
    }
}
