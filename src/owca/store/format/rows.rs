//! Functions that read and write one row of each CSV file. Cells are written in the order of the
//! columns in `files.rs`.

use super::csv::Writer;
use super::record::{escape_formula, Record};
use crate::owca::rules::item::Item;
use crate::owca::rules::limits::MAX_NUMBER;
use crate::owca::rules::monster::{Species, SpeciesId, Stats, MAX_LEVEL};
use crate::owca::rules::world::{Goods, Offer, OwnedItem, OwnedMonster, Role, User, UserId};

pub fn read_user(record: &Record<'_>) -> Result<User, String> {
    Ok(User {
        id: UserId(record.number("id")?),
        name: record.text("username"),
        password: record.text("password"),
        role: match record.cell("role") {
            "agent" => Role::Agent,
            "admin" => Role::Admin,
            _ => return Err(record.error_message("role", "agent or admin")),
        },
        oc: record.number("oc")?,
    })
}

pub fn write_user(user: &User, out: &mut Writer) {
    out.number(user.id.0);
    out.cell(&escape_formula(&user.name));
    out.cell(&escape_formula(&user.password));
    out.cell(match user.role {
        Role::Agent => "agent",
        Role::Admin => "admin",
    });
    out.number(user.oc);
}

pub fn read_species(record: &Record<'_>) -> Result<Species, String> {
    Ok(Species {
        id: SpeciesId(record.number("id")?),
        name: record.text("type"),
        base: Stats {
            atk: record.number("atk_power")?,
            def: record.number("def_power")?,
            hp: record.number_within("hp", 1..=MAX_NUMBER)?,
        },
    })
}

pub fn write_species(species: &Species, out: &mut Writer) {
    out.number(species.id.0);
    out.cell(&escape_formula(&species.name));
    out.number(species.base.atk);
    out.number(species.base.def);
    out.number(species.base.hp);
}

pub fn read_item(record: &Record<'_>) -> Result<OwnedItem, String> {
    Ok(OwnedItem {
        owner: UserId(record.number("user_id")?),
        goods: parse_item_cell(record.cell("type")),
        quantity: record.number("quantity")?,
    })
}

pub fn write_item(item: &OwnedItem, out: &mut Writer) {
    out.number(item.owner.0);
    write_goods(&item.goods, out);
    out.number(item.quantity);
}

pub fn read_monster(record: &Record<'_>) -> Result<OwnedMonster, String> {
    Ok(OwnedMonster {
        owner: UserId(record.number("user_id")?),
        species: SpeciesId(record.number("monster_id")?),
        level: record.number_within("level", 1..=MAX_LEVEL)?,
    })
}

pub fn write_monster(monster: &OwnedMonster, out: &mut Writer) {
    out.number(monster.owner.0);
    out.number(monster.species.0);
    out.number(monster.level);
}

pub fn read_item_offer(record: &Record<'_>) -> Result<Offer, String> {
    read_offer(parse_item_cell(record.cell("type")), record)
}

pub fn read_monster_offer(record: &Record<'_>) -> Result<Offer, String> {
    let id = SpeciesId(record.number("monster_id")?);
    read_offer(Goods::Monster(id), record)
}

fn read_offer(goods: Goods, record: &Record<'_>) -> Result<Offer, String> {
    let stock = record.number("stock")?;
    let price = record.number("price")?;
    Ok(Offer::new(goods, stock, price))
}

pub fn write_offer(offer: &Offer, out: &mut Writer) {
    write_goods(&offer.goods, out);
    out.number(offer.stock);
    out.number(offer.price);
}

fn parse_item_cell(cell: &str) -> Goods {
    match Item::ALL.iter().find(|item| item_csv_name(**item) == cell) {
        Some(item) => Goods::Item(*item),
        None => Goods::Unknown(cell.to_string()),
    }
}

fn item_csv_name(item: Item) -> &'static str {
    match item {
        Item::Ball => "monster_ball",
        potion => potion.name(),
    }
}

fn write_goods(goods: &Goods, out: &mut Writer) {
    match goods {
        Goods::Monster(id) => out.number(id.0),
        Goods::Item(item) => out.cell(item_csv_name(*item)),
        Goods::Unknown(name) => out.cell(name),
    }
}
