//! The types that loading and saving share. The rules of the game never see them.

pub mod error;
pub mod extras;
pub mod stored;
