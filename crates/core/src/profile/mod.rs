//! One player across many games: what they should work on, and how to prepare against them.

mod findings;
mod played;
mod repertoire;
mod summing;
mod tally;
mod topic;

pub use findings::{Finding, Period, Tally, TimeUse, worst_errors};
pub use played::PlayedGame;
pub use repertoire::{Branch, Opening, Trap, WeakSpot};
pub use summing::{Comparison, Profile, sum_up};
pub use tally::PlayerError;
pub use topic::Topic;
