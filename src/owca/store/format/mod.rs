//! The format that the game writes: six files, their columns, and the cells of each row.

pub mod csv;
pub mod files;
pub mod record;
pub mod rows;
