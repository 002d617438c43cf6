use super::features::{KingBuckets, OUTPUT_BUCKETS};

/// The integer that stands for 1 in the first layer, where activations are clipped.
pub const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for 1 among output weights.
pub const OUTPUT_ONE: i16 = 64;
/// An activation times an output weight must fit sixteen bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

/// A network's numbers, as they are trained and stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Neurons for each side; a multiple of 32.
    pub width: usize,
    pub king_buckets: KingBuckets,
    /// The centipawns that an output of 1 stands for.
    pub scale: i32,
    /// `width` for each feature.
    pub inputs: Vec<i16>,
    pub biases: Vec<i16>,
    /// For each bucket, `width` for the side to move and `width` for the other.
    pub outputs: Vec<i16>,
    /// In units of 1 / ([`ACTIVATION_ONE`] × [`OUTPUT_ONE`]).
    pub output_biases: [i32; OUTPUT_BUCKETS],
}
