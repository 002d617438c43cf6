//! Verdicts on moves, and a summary of each player.

pub mod summary;
pub mod verdict;
