//! The layers after the accumulators. Each format of network has its own kind.

pub mod first_layer;
pub mod float;
pub mod integer;
pub(super) mod shallow;
pub(super) mod stockfish;

use super::features::{OUTPUT_BUCKETS, RelationSet};

/// What follows [`Weights::outputs`](super::Weights::outputs), for each output bucket.
#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    /// Format 1 has only a bias.
    Shallow([i32; OUTPUT_BUCKETS]),
    /// Format 2.
    Float(Vec<float::Layers>),
    /// Format 3, and Stockfish 19's network.
    Integer(Vec<integer::Layers>),
}

impl Head {
    #[inline(always)]
    pub fn relation_set(&self) -> RelationSet {
        match self {
            Self::Shallow(_) => RelationSet::None,
            Self::Float(_) => RelationSet::SquareThreats,
            Self::Integer(_) => RelationSet::ThreatsAndPawnPairs,
        }
    }
}
