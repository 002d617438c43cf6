//! The second stage: the measures of a table, which make it a record.

mod expected_score;
mod measuring;
mod repeats;

pub use expected_score::{ResultChances, expected_score};
pub use measuring::{measure, measure_again, search_and_measure};
pub use repeats::{spread, spreads};
