//! plydepth beside other engines: cross-checks of the tables, and matches.

pub(crate) mod agreement;
mod crosscheck;
mod engine_match;
mod game;
mod score;

pub use agreement::{Agreement, Disagreement};
pub use crosscheck::{Crosscheck, crosscheck};
pub use engine_match::Match;
pub use game::MoveLimit;
pub use score::{Score, Sprt};
