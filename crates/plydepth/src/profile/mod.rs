//! One player across many games: what they should work on, and how to prepare against them.

pub(crate) mod findings;
mod games;
mod job;
mod journal;
mod repertoire;
mod tally;
mod topic;

pub use findings::{Finding, Pace, Period, Tally};
pub use job::{Profile, ProfileOptions, profile};
pub use repertoire::{Branch, Opening, Trap, WeakSpot};
pub use tally::Slip;
pub use topic::Topic;
