//! Everything that a save holds.

use super::extras::Extras;
use crate::owca::rules::world::World;

/// The users, the species, what each user owns and the shop, with any other columns of their files.
#[derive(Debug, PartialEq)]
pub struct StoredWorld {
    pub(crate) world: World,
    pub(crate) extras: Extras,
}
