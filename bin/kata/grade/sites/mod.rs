//! The course sites. Everything that is special to one site is in that site's file.

pub mod canvas;
pub mod label;
pub mod moodle;
pub mod roster;
