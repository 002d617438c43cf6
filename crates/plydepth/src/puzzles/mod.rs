//! Exercises out of games: errors, late finds and traps. Each has a clear answer. Also the
//! ratings of puzzles that are given.

mod job;
mod rating;

pub use job::{PuzzleOptions, find};
pub use plydepth_core::puzzles::{Kind, Puzzle};
pub use rating::{RatedPuzzle, rate};
