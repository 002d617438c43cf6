//! From the positions of a line to their values.

use std::sync::Arc;

use bytemuck::cast;

use super::Network;
use super::accumulators::Accumulators;
use super::features::{OUTPUT_BUCKETS, output_bucket};
use super::head::integer::{self, FIRST_ONE, NEURONS, RAW_PARTS, Trace};
use super::head::{Head, first_layer, shallow, stockfish};
use super::kernel::{Block, Kernel, LANES};
use crate::board::Board;

pub struct Evaluator {
    pub(super) network: Arc<Network>,
    pub(super) accumulators: Accumulators,
    /// The inputs of the head's first layer, as bytes.
    pub(super) products: Box<[Block]>,
}

/// The first layer's weighted inputs. A head with fewer neurons leaves the others 0.
pub(super) type FirstSums = [i32; NEURONS];

impl Evaluator {
    /// Makes room for lines of up to `longest_line` moves.
    pub fn new(network: Arc<Network>, longest_line: usize) -> Self {
        Self {
            accumulators: Accumulators::new(network.weights(), longest_line),
            products: bytemuck::zeroed_slice_box(network.weights().width / LANES / 2),
            network,
        }
    }

    /// Starts a new line, whose first position is the next one that is evaluated.
    pub fn clear(&mut self) {
        self.accumulators.clear();
    }

    /// Starts a new line from `board`, and gives its value.
    pub fn reset<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        self.clear();
        self.evaluate(kernel, board)
    }

    /// Notes that a move is made.
    #[inline(always)]
    pub fn push(&mut self) {
        self.accumulators.push();
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// Sums the accumulators of `board`, the line's last position, so that its children start from them.
    #[inline(always)]
    pub fn update<K: Kernel>(&mut self, kernel: K, board: &Board) {
        kernel.enter(
            #[inline(always)]
            move || self.accumulators.update(kernel, self.network.weights(), board),
        );
    }

    /// The value in centipawns for the side to move in `board`, the line's last position.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        self.update(kernel, board);
        kernel.enter(
            #[inline(always)]
            move || {
                let first = self.first_sums(kernel, board);
                self.value_after(kernel, board, first)
            },
        )
    }

    /// The raw value, and what the head worked out on the way to it. Only the head of format 3 and of
    /// Stockfish's network gives that.
    #[inline(always)]
    pub fn trace<K: Kernel>(&mut self, kernel: K, board: &Board) -> Option<(i32, Trace)> {
        self.update(kernel, board);
        let first = self.first_sums(kernel, board);
        let Head::Integer(layers) = &self.network.weights().head else { return None };
        let trace = layers[bucket_of(board)].forward(kernel, first);
        Some(((self.raw_parts(board, trace.output) / RAW_PARTS) as i32, trace))
    }

    /// The integer that Stockfish's `eval` command prints for `board`, if the network is Stockfish's.
    pub fn stockfish_units<K: Kernel>(&mut self, kernel: K, board: &Board) -> Option<i64> {
        self.network.weights().psqt.as_ref()?;
        let (_, trace) = self.trace(kernel, board)?;
        Some(self.stockfish_outputs(board, trace.output).total())
    }

    #[inline(always)]
    pub(super) fn first_sums<K: Kernel>(&mut self, kernel: K, board: &Board) -> FirstSums {
        let sides = self.accumulators.sides(board.turn());
        first_layer::multiply_pairs(kernel, sides, &mut self.products);
        let weights = self.network.first_layer(bucket_of(board));
        match self.network.weights().head {
            Head::Shallow(_) => FirstSums::default(),
            Head::Float(_) => {
                let [sums] = first_layer::sums(kernel, &self.products, weights);
                cast([sums, Block::default()])
            }
            Head::Integer(_) => cast(first_layer::sums::<K, 2>(kernel, &self.products, weights)),
        }
    }

    #[inline(always)]
    pub(super) fn value_after<K: Kernel>(&self, kernel: K, board: &Board, first: FirstSums) -> i32 {
        let weights = self.network.weights();
        let bucket = bucket_of(board);
        match &weights.head {
            Head::Shallow(biases) => {
                let size = weights.outputs.len() / OUTPUT_BUCKETS;
                let outputs = &weights.outputs[bucket * size..][..size];
                let sides = self.accumulators.sides(board.turn());
                shallow::value(sides, outputs, biases[bucket], weights.scale)
            }
            Head::Float(layers) => {
                let [sums, _] = cast(first);
                (layers[bucket].output(kernel, sums) * weights.scale as f32) as i32
            }
            Head::Integer(layers) => {
                let output = layers[bucket].forward(kernel, first).output;
                integer::centipawns(self.raw_parts(board, output))
            }
        }
    }

    #[inline(always)]
    fn raw_parts(&self, board: &Board, output: i32) -> i64 {
        let weights = self.network.weights();
        if weights.psqt.is_some() {
            self.stockfish_outputs(board, output).raw_parts(weights.scale)
        } else {
            i64::from(output) * i64::from(weights.scale) * RAW_PARTS / i64::from(FIRST_ONE)
        }
    }

    #[inline(always)]
    fn stockfish_outputs(&self, board: &Board, output: i32) -> stockfish::Outputs {
        stockfish::Outputs::new(self.accumulators.psqt(board.turn(), bucket_of(board)), output)
    }
}

#[inline(always)]
pub(super) fn bucket_of(board: &Board) -> usize {
    output_bucket(board.occupied().count())
}
