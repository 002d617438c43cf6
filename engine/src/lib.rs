//! Board, evaluation network and search.
//!
//! Internal to plydepth, with no promise of stability: use the `plydepth` crate.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

pub mod board;
mod endgame;
pub mod intuition;
pub mod memory;
pub mod nnue;
pub mod policy;
pub mod search;
mod stack;
pub mod types;

pub use board::{Board, Root};
pub use endgame::Tablebases;
pub use types::{Centipawns, Depth, DepthError, Move, Ply};
