//! Exercises out of games: hard finds, and traps. Each has one clearly best move.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

mod candidate;
mod confirmation;
mod writing;

pub use candidate::{Candidate, Kind};
pub use confirmation::{Confirmation, Puzzle};
pub use writing::Format;
