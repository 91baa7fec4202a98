//! What a running game remembers about its own save: where it is, whether it has changed, and the
//! recovery copy. Start with `current`.

mod alive;
pub mod current;
pub mod place;
pub mod recovery;
