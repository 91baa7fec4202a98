//! Makes a bundle: a whole program in one file, which a student can submit to a grader.
//!
//! The files are joined in `solution/languages/join/`. This module makes the result fit the
//! grader's size limit, and tests the result.

pub mod edits;
mod fit;
mod names;
mod reference;
mod sample;
mod student;
mod tokens;

pub use self::fit::{Bundle, DEFAULT_SIZE_LIMIT};
pub use self::reference::{
    bundle_reference, check_reference, fit_reference_to_size, reference_sources,
};
pub use self::student::{bundle_student_program, BundleOptions};
