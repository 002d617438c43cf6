//! One player across many games: what they should work on, and how to prepare against them.

mod findings;
mod played;
mod repertoire;
mod summing;
mod tally;
mod topic;

pub use findings::{Finding, Pace, Period, Tally, worst_errors};
pub use played::Played;
pub use repertoire::{Branch, Opening, Trap, WeakSpot};
pub use summing::{Comparison, Profile, sum_up};
pub use tally::Slip;
pub use topic::Topic;
