//! What a running game knows about its saved files: where they are, and whether anything has
//! changed. It also keeps a backup of unsaved changes, the recovery copy. Read `current.rs` first.

mod alive;
pub mod current;
pub mod place;
pub mod recovery;
