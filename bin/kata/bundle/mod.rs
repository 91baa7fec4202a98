//! Makes a bundle: a whole program in one file, which is what a grader takes.
//!
//! The files are joined in `solution/languages/join/`. Here the result is made to fit the grader's size
//! limit, and is tested before the student gets it.

pub mod edits;
mod fit;
mod names;
mod reference;
mod sample;
mod student;
mod tokens;

pub use self::fit::{Bundled, DEFAULT_SIZE_LIMIT};
pub use self::reference::{check_reference, fit_reference, reference, reference_sources};
pub use self::student::{student_program, BundleOptions};
