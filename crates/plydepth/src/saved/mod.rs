//! Reads saved analysis from files: one run's, or the shards of a run dealt back together.

mod entries;
mod reader;
mod search_identity;
mod selector;
mod shards;
mod spool;

pub use entries::Entries;
pub use reader::Saved;
pub use search_identity::SearchIdentity;
pub use selector::{Selector, by_game, items};
pub use shards::Merged;
