//! Where the books meet the search.

mod audit;
mod choice;
mod text;

pub use audit::{Audit, Refuted};
pub use choice::{Choice, choose, search_afresh};
pub use text::probe_table;
