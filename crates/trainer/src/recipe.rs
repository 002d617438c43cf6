//! Every choice that shapes a trained network.

use plydepth_engine::nnue::features::KingBuckets;
use plydepth_engine::nnue::{MAX_OUTPUT_WEIGHT, OUTPUT_ONE};

/// The centipawns that an output of 1 stands for.
pub const OUTPUT_SCALE: f32 = 200.0;
/// Loss is the squared difference of v / (`SQUASH` + |v|).
pub const SQUASH: f32 = 300.0;
pub const BATCH: usize = 8192;
pub const PEAK_RATE: f32 = 2e-3;
/// The rate climbs for so many batches, then falls in a straight line to 0.
pub const WARM_UP_BATCHES: usize = 200;
pub const MOMENTUM_DECAY: f32 = 0.9;
pub const VARIANCE_DECAY: f32 = 0.999;
pub const WEIGHT_DECAY: f32 = 0.01;
pub const WEIGHT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
/// Weights start uniform within these bounds.
pub const INITIAL_INPUT: f32 = 0.05;
pub const INITIAL_OUTPUT: f32 = 0.1;
pub const INITIAL_BIAS: f32 = 0.15;
pub const SEED: u64 = 1;

/// A castled king, a king in the centre, one on the second rank, and one that has come out.
#[rustfmt::skip]
pub const FOUR_KING_BUCKETS: KingBuckets = [
    0, 0, 1, 1,
    2, 2, 2, 2,
    3, 3, 3, 3,
    3, 3, 3, 3,
    3, 3, 3, 3,
    3, 3, 3, 3,
    3, 3, 3, 3,
    3, 3, 3, 3,
];

/// What differs from one run to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// Neurons for each side; a multiple of 64.
    pub width: usize,
    pub king_buckets: KingBuckets,
    pub batches: usize,
}

impl Recipe {
    pub(crate) fn rate(&self, batch: usize) -> f32 {
        let warmth = ((batch + 1) as f32 / WARM_UP_BATCHES as f32).min(1.0);
        PEAK_RATE * warmth * (self.batches - batch) as f32 / self.batches as f32
    }
}
