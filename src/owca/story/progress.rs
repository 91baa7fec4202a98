//! Stores how many missions an agent has done, in the column `missions_done` of `user.csv`. The
//! game's rules do not use that column, but loading and saving keep such extra columns. So a game
//! without `--story` does not lose the number.
//!
//! A spreadsheet may have changed the file. So other spellings are accepted too, such as
//! `Missions Done` for the column's name, and `5.0` for a number.

use super::script::MISSIONS;
use crate::owca::rules::world::UserId;
use crate::owca::screens::game::Game;
use crate::owca::store::data::extras::ExtraColumn;
use crate::owca::store::opening::lenient::spelling;
use crate::text::quoted;

const USER_FILE: &str = "user.csv";
const PROGRESS_COLUMN: &str = "missions_done";

/// How many missions the agent has done. A blank cell or a bad value means 0. If the file has the
/// column twice, the larger number is used, so that no progress is lost.
pub fn missions_done(game: &Game<'_>, agent: UserId) -> usize {
    let numbers = progress_cells(game, agent)
        .into_iter()
        .filter_map(parse_progress);
    numbers.max().unwrap_or(0)
}

/// Prints a warning if the agent's number of missions in `user.csv` is not valid. The player can
/// then correct the file, before the next completed mission overwrites the value.
pub fn warn_of_bad_value(game: &mut Game<'_>, agent: UserId) {
    let is_bad = |cell: &&str| parse_progress(cell).is_none();
    let Some(found) = progress_cells(game, agent)
        .into_iter()
        .find(is_bad)
        .map(quoted)
    else {
        return;
    };
    let (place, most) = (&game.save.place, MISSIONS.len());
    game.console.warn(&format!(
        "warning: {place}/{USER_FILE}: your {PROGRESS_COLUMN} is {found}, \
        expected a number from 0 to {most}"
    ));
    let advice = "It is ignored. To keep your progress, exit and correct it.";
    game.console.warn(advice);
}

/// Records that the agent has done one more mission.
pub fn record_mission(game: &mut Game<'_>, agent: UserId) {
    let (row, done) = (user_row_index(game, agent), missions_done(game, agent) + 1);
    let columns = game.save.extras.entry(USER_FILE).or_default();
    if !columns.iter().any(is_progress_column) {
        columns.push(ExtraColumn::new(PROGRESS_COLUMN));
    }
    for column in columns
        .iter_mut()
        .filter(|column| is_progress_column(column))
    {
        column.cells.insert(row, done.to_string());
    }
}

/// The agent's cells in the `missions_done` columns, without blank cells. A file may have that
/// column more than once.
fn progress_cells<'a>(game: &'a Game<'_>, agent: UserId) -> Vec<&'a str> {
    let row = user_row_index(game, agent);
    let columns = game.save.extras[USER_FILE]
        .iter()
        .filter(|c| is_progress_column(c));
    let cells = columns.filter_map(|column| column.cells.get(&row));
    cells.map(String::as_str).collect()
}

fn is_progress_column(column: &ExtraColumn) -> bool {
    spelling::normalize_name(&column.name) == spelling::normalize_name(PROGRESS_COLUMN)
}

fn parse_progress(cell: &str) -> Option<usize> {
    let done = spelling::parse_number(cell).filter(|done| *done <= MISSIONS.len() as u64)?;
    Some(done as usize)
}

fn user_row_index(game: &Game<'_>, agent: UserId) -> usize {
    let row = game.world.users.iter().position(|user| user.id == agent);
    row.expect("a user is never removed")
}
