//! One row of each file: how it is read, and right below, the cells that it is written as. Those
//! come in the order of the columns in `files.rs`.

use super::record::{marked, Record};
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
            _ => return Err(record.mistake("role", "agent or admin")),
        },
        oc: record.number("oc")?,
    })
}

pub fn user_cells(user: &User) -> Vec<String> {
    let role = match user.role {
        Role::Agent => "agent",
        Role::Admin => "admin",
    };
    vec![
        user.id.0.to_string(),
        marked(&user.name),
        marked(&user.password),
        role.to_string(),
        user.oc.to_string(),
    ]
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

pub fn species_cells(species: &Species) -> Vec<String> {
    vec![
        species.id.0.to_string(),
        marked(&species.name),
        species.base.atk.to_string(),
        species.base.def.to_string(),
        species.base.hp.to_string(),
    ]
}

pub fn read_item(record: &Record<'_>) -> Result<OwnedItem, String> {
    Ok(OwnedItem {
        owner: UserId(record.number("user_id")?),
        goods: item_goods(record.cell("type")),
        quantity: record.number("quantity")?,
    })
}

pub fn item_cells(item: &OwnedItem) -> Vec<String> {
    vec![
        item.owner.0.to_string(),
        goods_cell(&item.goods),
        item.quantity.to_string(),
    ]
}

pub fn read_monster(record: &Record<'_>) -> Result<OwnedMonster, String> {
    Ok(OwnedMonster {
        owner: UserId(record.number("user_id")?),
        species: SpeciesId(record.number("monster_id")?),
        level: record.number_within("level", 1..=MAX_LEVEL)?,
    })
}

pub fn monster_cells(monster: &OwnedMonster) -> Vec<String> {
    vec![
        monster.owner.0.to_string(),
        monster.species.0.to_string(),
        monster.level.to_string(),
    ]
}

pub fn read_item_offer(record: &Record<'_>) -> Result<Offer, String> {
    read_offer(item_goods(record.cell("type")), record)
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

/// An offer that was removed has no cells, and so gets no row.
pub fn offer_cells(offer: &Offer) -> Vec<String> {
    if offer.removed {
        return Vec::new();
    }
    vec![
        goods_cell(&offer.goods),
        offer.stock.to_string(),
        offer.price.to_string(),
    ]
}

fn item_goods(cell: &str) -> Goods {
    match Item::ALL.iter().find(|item| item_cell(**item) == cell) {
        Some(item) => Goods::Item(*item),
        None => Goods::Unknown(cell.to_string()),
    }
}

fn item_cell(item: Item) -> &'static str {
    match item {
        Item::Ball => "monster_ball",
        potion => potion.name(),
    }
}

fn goods_cell(goods: &Goods) -> String {
    match goods {
        Goods::Monster(id) => id.0.to_string(),
        Goods::Item(item) => item_cell(*item).to_string(),
        Goods::Unknown(name) => name.clone(),
    }
}
