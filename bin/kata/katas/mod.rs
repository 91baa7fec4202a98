//! A kata is one assignment. It has a statement (the text of the task), steps (the parts of the
//! task), cases, and a generator (a function that makes random cases). Three katas are built into
//! the tool. A teacher's folder of cases is a kata too, but it has no generator.

mod case;
mod folder;
pub mod handout;
mod kata;
mod input_answer_pairs;
pub mod questions;
pub mod starter;
pub mod statement;
mod steps;

pub use self::case::{find_cases_by_name, Case};
pub use self::kata::{built_in_names, is_built_in, Kata};
