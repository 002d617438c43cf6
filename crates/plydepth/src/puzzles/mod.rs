//! Exercises out of games: late finds and traps. Each has one clearly best move. Also the
//! ratings of puzzles that are given.

pub(crate) mod candidate;
pub(crate) mod confirmation;
mod features;
mod job;
mod rating;

pub use candidate::Kind;
pub use confirmation::Puzzle;
pub use job::{PuzzleOptions, find};
pub use rating::{RatedPuzzle, rate};
