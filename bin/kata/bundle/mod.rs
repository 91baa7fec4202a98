//! Makes a *bundle*: a whole program in one file. A student can submit a bundle to a *grader*,
//! which is a site that tests programs, such as Kattis.
//!
//! The code in `join/` joins the program's files. This module makes the joined
//! file small enough for the grader's size limit, and tests that file.

pub mod edits;
mod join;
mod names;
mod reference;
mod sample;
mod size_limit;
mod student;
mod tokens;

pub use self::reference::{
    bundle_reference, check_reference_compiles, reference_sources, shrink_reference_to_size,
};
pub use self::size_limit::{Bundle, DEFAULT_SIZE_LIMIT};
pub use self::student::{bundle_student_program, BundleOptions};
