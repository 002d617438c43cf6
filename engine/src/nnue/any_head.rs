//! Evaluates with a head of any format, away from the search's hot path.
//!
//! Networks of formats 1 and 2 cannot be converted to the integer head without changing their values, so they
//! keep their own arithmetic here. Tuning also comes this way, since it changes the sums between two layers.

use bytemuck::cast;

use super::evaluator::{Evaluator, bucket_of};
use super::features::OUTPUT_BUCKETS;
use super::head::integer::{self, NEURONS};
use super::head::{Head, first_layer, shallow};
use super::kernel::{Block, Kernel};
use crate::board::Board;

/// The first layer's weighted inputs. A head with fewer neurons leaves the others 0.
type FirstSums = [i32; NEURONS];

impl Evaluator {
    #[cold]
    #[inline(never)]
    pub(super) fn update_for_any_head<K: Kernel>(&mut self, kernel: K, board: &Board) {
        kernel.enter(
            #[inline(always)]
            move || {
                let weights = self.network.weights();
                self.accumulators.update(kernel, weights, weights.head.relation_set(), board);
            },
        );
    }

    /// Returns the value in centipawns. The accumulators must be those of `board`.
    #[cold]
    #[inline(never)]
    pub(super) fn evaluate_with_any_head<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        kernel.enter(
            #[inline(always)]
            move || {
                let first = self.first_sums(kernel, board);
                self.value_after(kernel, board, first)
            },
        )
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
}
