//! How many missions an agent has done. It is an extra column of `user.csv`, which the store keeps
//! without knowing what it means. So a game without `--story` keeps it too.

use super::script::MISSIONS;
use crate::owca::rules::world::UserId;
use crate::owca::screens::game::Game;
use crate::owca::store::extras::ExtraColumn;

const FILE: &str = "user.csv";
const COLUMN: &str = "missions_done";

/// A cell that is blank, or makes no sense, counts as 0.
pub fn read(game: &Game<'_>, agent: UserId) -> usize {
    let columns = &game.save.extras[FILE];
    let column = columns.iter().find(|column| column.name == COLUMN);
    let cell = column.and_then(|column| column.cells.get(&row(game, agent)));
    let done = cell.and_then(|cell| cell.parse().ok());
    done.filter(|done| *done <= MISSIONS.len()).unwrap_or(0)
}

pub fn advance(game: &mut Game<'_>, agent: UserId) {
    let (row, done) = (row(game, agent), read(game, agent) + 1);
    let columns = game.save.extras.entry(FILE).or_default();
    let found = columns.iter().position(|column| column.name == COLUMN);
    let index = found.unwrap_or_else(|| {
        columns.push(ExtraColumn::new(COLUMN));
        columns.len() - 1
    });
    columns[index].cells.insert(row, done.to_string());
}

fn row(game: &Game<'_>, agent: UserId) -> usize {
    let row = game.world.users.iter().position(|user| user.id == agent);
    row.expect("a user is never removed")
}
