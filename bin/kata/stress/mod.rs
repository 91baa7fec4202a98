//! Runs a solution on random inputs until its output differs from that of the reference solution.
//! Then makes the failing input as small as it can.

mod search;
mod shrink;

pub use self::search::{search, Failure};
pub use self::shrink::shrink;
