//! Turns the positions of a line into their values.
//!
//! This is the search's hot path, and it knows only the integer head. Networks of formats 1 and 2 leave it
//! for `any_head.rs`.

use std::sync::Arc;

use bytemuck::cast;

use super::Network;
use super::accumulators::Accumulators;
use super::features::{RelationSet, output_bucket};
use super::head::integer::{self, FIRST_ONE, NEURONS, RAW_PARTS, Trace};
use super::head::{Head, first_layer, stockfish};
use super::kernel::{Block, Kernel, LANES};
use crate::board::Board;

pub struct Evaluator {
    pub(super) network: Arc<Network>,
    pub(super) accumulators: Accumulators,
    /// The inputs of the head's first layer, as bytes.
    pub(super) products: Box<[Block]>,
}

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
            move || {
                let weights = self.network.weights();
                if let Head::Integer(_) = weights.head {
                    self.accumulators.update(
                        kernel,
                        weights,
                        RelationSet::ThreatsAndPawnPairs,
                        board,
                    );
                } else {
                    self.update_for_any_head(kernel, board);
                }
            },
        );
    }

    /// Returns the value in centipawns for the side to move in `board`, the line's last position.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        self.update(kernel, board);
        kernel.enter(
            #[inline(always)]
            move || {
                let Head::Integer(layers) = &self.network.weights().head else {
                    return self.evaluate_with_any_head(kernel, board);
                };
                let sides = self.accumulators.sides(board.turn());
                let bucket = bucket_of(board);
                let first = integer_sums(
                    kernel,
                    sides,
                    self.network.first_layer(bucket),
                    &mut self.products,
                );
                integer::centipawns(
                    self.raw_parts(board, layers[bucket].forward(kernel, first).output),
                )
            },
        )
    }

    /// Returns the raw value, and what the head worked out on the way to it. Only the head of format 3 and
    /// of Stockfish's network gives that.
    #[inline(always)]
    pub fn trace<K: Kernel>(&mut self, kernel: K, board: &Board) -> Option<(i32, Trace)> {
        self.update(kernel, board);
        let Head::Integer(layers) = &self.network.weights().head else { return None };
        let sides = self.accumulators.sides(board.turn());
        let bucket = bucket_of(board);
        let first =
            integer_sums(kernel, sides, self.network.first_layer(bucket), &mut self.products);
        let trace = layers[bucket].forward(kernel, first);
        Some(((self.raw_parts(board, trace.output) / RAW_PARTS) as i32, trace))
    }

    /// Returns the inputs of the head in the last evaluation. The first half is for the side to move.
    #[inline(always)]
    pub fn products(&self) -> &[u8] {
        bytemuck::cast_slice(&self.products)
    }

    /// The integer that Stockfish's `eval` command prints for `board`, if the network is Stockfish's.
    pub fn stockfish_units<K: Kernel>(&mut self, kernel: K, board: &Board) -> Option<i64> {
        self.network.weights().psqt.as_ref()?;
        let (_, trace) = self.trace(kernel, board)?;
        Some(self.stockfish_outputs(board, trace.output).total())
    }

    #[inline(always)]
    pub(super) fn raw_parts(&self, board: &Board, output: i32) -> i64 {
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

/// Fills `products` from the accumulators, and returns the weighted inputs of the integer head's first layer.
#[inline(always)]
fn integer_sums<K: Kernel>(
    kernel: K,
    sides: [&[Block]; 2],
    weights: &[Block],
    products: &mut [Block],
) -> [i32; NEURONS] {
    first_layer::multiply_pairs(kernel, sides, products);
    cast(first_layer::sums::<K, 2>(kernel, products, weights))
}
