//! Alpha-beta search, with two drivers: [`AllMoves`] fills a table and [`Player`] chooses a move.

mod all_moves;
mod alpha_beta;
pub mod benchmark;
mod bonus;
mod correction;
mod eval_cache;
mod extension;
mod futility;
mod history;
mod lanes;
mod limits;
mod move_loop;
mod node;
mod parameters;
mod picker;
mod player;
mod pruning;
mod quiescence;
mod row;
mod score;
mod transposition;
mod tunable;
mod worker;

pub use all_moves::{AllMoves, Precision, Request};
pub use limits::{Limits, Signals, Time};
#[cfg(feature = "tuning")]
pub use parameters::TUNABLES;
pub use player::{Player, Report};
pub use row::Cell;

/// Goes up whenever the tables change, so that runs of two searches are never mixed. A test ties it
/// to the bench signature.
pub const REVISION: u32 = 10;
