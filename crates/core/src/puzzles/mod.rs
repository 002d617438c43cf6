//! Exercises out of games: errors, late finds and traps, each with a clear answer and a rating.

mod candidate;
mod confirmation;
mod features;
mod level;
mod move_features;
mod rating;
mod second_opinion;
mod solution;
mod step;
mod step_features;

pub use candidate::{Candidate, Kind};
pub use confirmation::{Puzzle, Searches, Seen, WORST_ANSWER};
pub use features::features;
pub use level::{is_near_level, pupil_side};
pub use rating::Rater;
pub use step::Step;
