//! Tries a solution on random inputs until it differs from the reference, and makes that input
//! small.

mod search;
mod shrink;

pub use self::search::{search, Failure};
pub use self::shrink::shrink;
