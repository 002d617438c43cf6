//! Exercises out of games: late finds and traps. Each has one clearly best move.

pub(crate) mod candidate;
pub(crate) mod confirmation;
mod job;

pub use candidate::Kind;
pub use confirmation::Puzzle;
pub use job::{PuzzleOptions, find};
