//! Exercises out of games: errors, late finds and traps. Each has a clear answer. Also the
//! ratings of puzzles that are given.

pub(crate) mod candidate;
pub(crate) mod confirmation;
mod features;
mod job;
mod move_features;
mod rating;
pub(crate) mod solution;
mod step_features;

pub use candidate::Kind;
pub use confirmation::Puzzle;
pub use job::{PuzzleOptions, find};
pub use rating::{RatedPuzzle, rate};
