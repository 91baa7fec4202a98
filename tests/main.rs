//! The one test binary, with a module for each subject.

mod support;

mod bad_input;
mod cases;
mod owca;
mod priest;
mod rng;
mod valley;
