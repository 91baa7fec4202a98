//! Runs a solution on random inputs until its output differs from the output of this project's own
//! solution. Then makes the failing input as small as possible.

mod search;
mod shrink;

pub use self::search::{find_failing_input, FailingInput};
pub use self::shrink::shrink_input;
