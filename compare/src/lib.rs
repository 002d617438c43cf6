//! Sets two engines side by side: their tables in a cross-check, their play in a match.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

pub mod crosscheck;
pub mod duel;
