use super::features::{KingBuckets, OUTPUT_BUCKETS};
use super::head::Head;
use crate::memory::Pages;

/// A weight that reads the accumulators must fit a byte.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// No network has more neurons in a side's accumulator.
pub const MAX_WIDTH: usize = 4096;

/// A network's numbers, as they are trained and stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// The neurons of each side's accumulator.
    pub width: usize,
    pub king_buckets: KingBuckets,
    /// The raw value that an output of 1 stands for.
    pub scale: i32,
    /// A row of `width` weights for each king bucket, piece and square.
    pub pieces: Pages<i16>,
    /// A row for each relation that the head's kind of network sees.
    pub relations: Pages<i8>,
    pub biases: Vec<i16>,
    /// The weights that read the accumulators: by output bucket, then by input with the side to move
    /// first, then by neuron of the head's first layer.
    pub outputs: Vec<i16>,
    pub head: Head,
    /// Only Stockfish's network has these.
    pub psqt: Option<Psqt>,
}

/// What each row adds straight to the output of each bucket, past the head.
#[derive(Clone, Debug, PartialEq)]
pub struct Psqt {
    pub pieces: Pages<[i32; OUTPUT_BUCKETS]>,
    pub relations: Pages<[i32; OUTPUT_BUCKETS]>,
}
