//! Tunes the network's output layer so that a shallow search prefers the moves that masters played.
//!
//! This is comparison training. A move's value is the static value at the end of its best line, so
//! with the lines held fixed it is linear in the output weights, and the master's move can be raised
//! above its rivals by gradient descent. The lines are then searched again.

mod comparison;
mod descent;
mod job;
mod report;
mod sample;
mod terms;

pub use job::{TuneOptions, Tuned, tune};
pub use report::TuneReport;
