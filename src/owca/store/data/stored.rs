//! All the data of one saved game.

use super::extras::ExtraColumns;
use crate::owca::rules::world::World;

/// The data of a saved game: the users, the species, what each user owns, and the shop. It also
/// keeps any extra columns of the CSV files.
#[derive(Debug, PartialEq)]
pub struct StoredWorld {
    pub(crate) world: World,
    pub(crate) extras: ExtraColumns,
}
