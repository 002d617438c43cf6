//! Every choice that shapes a trained network.

use plydepth_engine::nnue::features::KingBuckets;
use plydepth_metrics::optimise::Adam;

/// Neurons for each side; a multiple of 128.
pub const WIDTH: usize = 256;
/// The centipawns that an output of 1 stands for.
pub const OUTPUT_SCALE: f32 = 200.0;
/// Loss is the squared difference of v / (`SQUASH` + |v|).
pub const SQUASH: f32 = 300.0;
pub const BATCH: usize = 8192;
/// The rate climbs for so many batches, then falls in a straight line to 0.
pub const WARM_UP_BATCHES: usize = 200;
pub const ADAM: Adam = Adam { momentum_decay: 0.9, variance_decay: 0.99 };
pub const WEIGHT_DECAY: f32 = 0.01;
/// Weights start uniform within these bounds.
pub const INITIAL_INPUT: f32 = 0.04;
pub const INITIAL_DENSE: f32 = 0.2;
pub const INITIAL_BIAS: f32 = 0.25;
pub const SEED: u64 = 1;

/// By how far the king has come out, and on the first two ranks by whether it is on a wing.
#[rustfmt::skip]
pub const KING_BUCKETS: KingBuckets = [
    0, 0, 1, 1,
    2, 2, 3, 3,
    4, 4, 4, 4,
    4, 4, 4, 4,
    5, 5, 5, 5,
    5, 5, 5, 5,
    5, 5, 5, 5,
    5, 5, 5, 5,
];
pub const KING_BUCKET_COUNT: usize = 6;

/// What differs from one run to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub batches: usize,
    pub peak_rate: f32,
}

impl Recipe {
    pub(crate) fn rate(&self, batch: usize) -> f32 {
        let warmth = ((batch + 1) as f32 / WARM_UP_BATCHES as f32).min(1.0);
        self.peak_rate * warmth * (self.batches - batch) as f32 / self.batches as f32
    }
}
