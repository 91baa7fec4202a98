//! How many missions an agent has done. It is an extra column of `user.csv`, which the store keeps
//! without knowing what it means. So a game without `--story` keeps it too.
//!
//! A spreadsheet may have saved the file, so the column's name and its numbers may have the same
//! spellings as in any other column: `Missions Done`, or `5.0`.

use super::script::MISSIONS;
use crate::owca::rules::world::UserId;
use crate::owca::screens::game::Game;
use crate::owca::store::data::extras::ExtraColumn;
use crate::owca::store::opening::lenient::spelling;
use crate::text::quoted;

const FILE: &str = "user.csv";
const COLUMN: &str = "missions_done";

/// A blank cell or a bad value means 0. If the file has the column twice, the larger number is
/// used, so that no progress is lost.
pub fn read(game: &Game<'_>, agent: UserId) -> usize {
    let numbers = cells(game, agent).into_iter().filter_map(parse);
    numbers.max().unwrap_or(0)
}

/// The next completed mission will overwrite a bad value, so the player must hear of it first.
pub fn warn_of_bad_value(game: &mut Game<'_>, agent: UserId) {
    let is_bad = |cell: &&str| parse(cell).is_none();
    let Some(found) = cells(game, agent).into_iter().find(is_bad).map(quoted) else {
        return;
    };
    let (place, most) = (&game.save.place, MISSIONS.len());
    game.console.warn(&format!(
        "warning: {place}/{FILE}: your {COLUMN} is {found}, expected a number from 0 to {most}"
    ));
    let advice = "The game ignores that value. To keep your progress, exit and correct the file.";
    game.console.warn(advice);
}

/// Records that the agent has done one more mission.
pub fn advance(game: &mut Game<'_>, agent: UserId) {
    let (row, done) = (row(game, agent), read(game, agent) + 1);
    let columns = game.save.extras.entry(FILE).or_default();
    if !columns.iter().any(is_progress) {
        columns.push(ExtraColumn::new(COLUMN));
    }
    for column in columns.iter_mut().filter(|column| is_progress(column)) {
        column.cells.insert(row, done.to_string());
    }
}

/// The agent's cell in each progress column, unless it is blank.
fn cells<'a>(game: &'a Game<'_>, agent: UserId) -> Vec<&'a str> {
    let row = row(game, agent);
    let columns = game.save.extras[FILE].iter().filter(|c| is_progress(c));
    let cells = columns.filter_map(|column| column.cells.get(&row));
    cells.map(String::as_str).collect()
}

fn is_progress(column: &ExtraColumn) -> bool {
    spelling::normalized(&column.name) == spelling::normalized(COLUMN)
}

fn parse(cell: &str) -> Option<usize> {
    let done = spelling::number(cell).filter(|done| *done <= MISSIONS.len() as u64)?;
    Some(done as usize)
}

fn row(game: &Game<'_>, agent: UserId) -> usize {
    let row = game.world.users.iter().position(|user| user.id == agent);
    row.expect("a user is never removed")
}
