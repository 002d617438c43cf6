//! One player across many games: what they should work on, and how to prepare against them.

mod games;
mod job;
mod journal;

pub use job::{ProfileOptions, profile};
pub use plydepth_core::profile::{
    Branch, Finding, Opening, Period, PlayerError, Profile, Tally, TimeUse, Topic, Trap, WeakSpot,
};
