use super::features::{KingBuckets, OUTPUT_BUCKETS};
use super::layers::Layers;

/// The integer that stands for 1 in the accumulators, where activations are clipped.
pub const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for 1 in a product of two activations.
pub const PRODUCT_ONE: i16 = 127;
/// The integer that stands for 1 among output weights.
pub const OUTPUT_ONE: i16 = 64;
/// An activation times an output weight must fit sixteen bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

/// A network's numbers, as they are trained and stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// Neurons for each side; a multiple of 32, or of 128 in a deep network.
    pub width: usize,
    pub king_buckets: KingBuckets,
    /// The centipawns that an output of 1 stands for.
    pub scale: i32,
    /// `width` for each piece and square.
    pub inputs: Vec<i16>,
    pub biases: Vec<i16>,
    /// Those that read the accumulators, by output bucket, the side to move first. A shallow
    /// network has one for each neuron; a deep one has sixteen for each pair of neurons.
    pub outputs: Vec<i16>,
    pub head: Head,
}

/// What the two shapes of network do not share.
#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    /// Format version 1. Biases are in units of 1 / ([`ACTIVATION_ONE`] × [`OUTPUT_ONE`]).
    Shallow { biases: [i32; OUTPUT_BUCKETS] },
    /// Format version 2: `width` weights for each threat, and layers for each output bucket.
    Deep { threats: Vec<i8>, layers: Vec<Layers> },
}
