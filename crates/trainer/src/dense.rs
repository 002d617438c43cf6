//! The layers after the accumulators, for one output bucket, on a tile of samples at a time.
#![allow(clippy::needless_range_loop, reason = "indexed loops of fixed length become vectors")]

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use plydepth_engine::nnue::kernel::{Block, Kernel, LANES};
use plydepth_engine::nnue::layers::{FIRST, Layers, SECOND, clip};
use plydepth_engine::nnue::{ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, PRODUCT_ONE};

use crate::recipe::{ADAM, INITIAL_DENSE, OUTPUT_SCALE, SQUASH, WEIGHT_DECAY, WIDTH};
use crate::sparse::{LARGEST_GRADIENT, STRIPES, Stripe, round};

pub const TILE: usize = 16;
const LARGEST_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

type Matrix<const ROWS: usize, const COLUMNS: usize> = [[f32; COLUMNS]; ROWS];

/// The accumulators of some samples, by stripe.
pub type Share<'a> = [&'a mut [Stripe]; STRIPES];

/// Weights, or a number for each of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Dense {
    pub first: Matrix<WIDTH, FIRST>,
    pub layers: Layers,
}

/// The weights as the engine will have them, and what the passes over a tile work on.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Pass {
    weights: Dense,
    pub gradient: Dense,
    first_transposed: Matrix<FIRST, WIDTH>,
    second_transposed: Matrix<SECOND, { 2 * FIRST }>,
    /// The products of pairs of neurons, and in the end their gradients.
    products: Matrix<TILE, WIDTH>,
    first: Matrix<TILE, FIRST>,
    active: Matrix<TILE, { 2 * FIRST }>,
    second: Matrix<TILE, SECOND>,
}

pub fn squash(centipawns: f32) -> f32 {
    centipawns / (SQUASH + centipawns.abs())
}

/// Takes off those of the first so many samples.
pub fn split_off<'a>(share: &mut Share<'a>, samples: usize) -> Share<'a> {
    share.each_mut().map(|stripe| stripe.split_off_mut(..2 * samples).unwrap_or_default())
}

impl Dense {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let mut dense = Self::zeroed();
        dense.numbers().fill_with(|| (rng.f32() * 2.0 - 1.0) * INITIAL_DENSE);
        dense.layers.last_biases.fill(0.0);
        dense
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [f32] {
        cast_slice_mut(std::slice::from_mut(self))
    }

    pub fn rounded_first(&self) -> impl Iterator<Item = i16> {
        self.first.as_flattened().iter().map(|weight| round(weight * f32::from(OUTPUT_ONE)))
    }

    #[inline(always)]
    pub fn step(&mut self, gradient: &mut Self, [momenta, variances]: &mut [Self; 2], rate: f32) {
        ADAM.steps(gradient.numbers(), [momenta.numbers(), variances.numbers()], 1.0);
        for (weight, step) in self.numbers().iter_mut().zip(gradient.numbers()) {
            let moved = *weight - rate * (*step + WEIGHT_DECAY * *weight);
            *weight = clip(moved, -LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

impl Pass {
    #[inline(always)]
    pub fn begin(&mut self, weights: &Dense) {
        self.weights.layers = weights.layers;
        self.gradient.numbers().fill(0.0);
        for (weight, rounded) in
            self.weights.first.as_flattened_mut().iter_mut().zip(weights.rounded_first())
        {
            *weight = f32::from(rounded) / f32::from(OUTPUT_ONE);
        }
        transpose(&self.weights.first, &mut self.first_transposed);
        transpose(&weights.layers.second, &mut self.second_transposed);
    }

    /// The values in centipawns of a tile's samples.
    #[inline(always)]
    pub fn forward<K: Kernel>(&mut self, kernel: K, accumulators: &Share) -> [f32; TILE] {
        for (stripe, all) in accumulators.iter().enumerate() {
            for (side, [left, right]) in all.iter().enumerate() {
                let products = &mut cast_slice_mut::<_, [f32; LANES]>(&mut self.products)
                    [side * STRIPES + stripe];
                let bytes =
                    kernel.products(&[*left, Block::default()], &[*right; 2], ACTIVATION_ONE);
                for lane in 0..LANES {
                    products[lane] = f32::from(bytes.0[lane]) * (1.0 / f32::from(PRODUCT_ONE));
                }
            }
        }
        let layers = &self.weights.layers;
        self.first.fill(layers.first_biases);
        multiply(kernel, |row, k| self.products[row][k], &self.weights.first, &mut self.first);
        for (active, first) in self.active.iter_mut().zip(&self.first) {
            for neuron in 0..FIRST {
                active[neuron] = clip(first[neuron], 0.0, 1.0);
                active[FIRST + neuron] = clip(first[neuron] * first[neuron], 0.0, 1.0);
            }
        }
        self.second.fill(layers.second_biases);
        multiply(kernel, |row, k| self.active[row][k], &layers.second, &mut self.second);
        let mut values = [0.0; TILE];
        for sample in 0..accumulators[0].len() / 2 {
            let (second, mut terms) = (&mut self.second[sample], layers.last_biases);
            for neuron in second.iter_mut() {
                *neuron = clip(*neuron, 0.0, f32::MAX);
            }
            for lane in 0..FIRST {
                terms[lane] += self.first[sample][lane] * layers.skip[lane]
                    + second[lane] * layers.last[lane]
                    + second[FIRST + lane] * layers.last[FIRST + lane];
            }
            values[sample] = terms.iter().sum::<f32>() * OUTPUT_SCALE;
        }
        values
    }

    /// Adds to the gradient. `slopes` are those of the loss by each output, and 0 past the last sample.
    #[inline(always)]
    pub fn backward<K: Kernel>(&mut self, kernel: K, slopes: &[f32; TILE]) {
        let (layers, gradient) = (&self.weights.layers, &mut self.gradient.layers);
        for (second, &slope) in self.second.iter_mut().zip(slopes) {
            for neuron in 0..SECOND {
                gradient.last[neuron] += slope * second[neuron];
                second[neuron] =
                    if second[neuron] > 0.0 { slope * layers.last[neuron] } else { 0.0 };
                gradient.second_biases[neuron] += second[neuron];
            }
        }
        multiply(kernel, |row, k| self.active[k][row], &self.second, &mut gradient.second);
        self.active.as_flattened_mut().fill(0.0);
        multiply(kernel, |row, k| self.second[row][k], &self.second_transposed, &mut self.active);
        for ((first, active), &slope) in self.first.iter_mut().zip(&self.active).zip(slopes) {
            gradient.last_biases[0] += slope;
            for neuron in 0..FIRST {
                let sum = first[neuron];
                gradient.skip[neuron] += slope * sum;
                let by_clip = if sum > 0.0 { active[neuron] } else { 0.0 }
                    + 2.0 * sum * active[FIRST + neuron];
                first[neuron] =
                    slope * layers.skip[neuron] + if sum.abs() < 1.0 { by_clip } else { 0.0 };
                gradient.first_biases[neuron] += first[neuron];
            }
        }
        multiply(kernel, |row, k| self.products[k][row], &self.first, &mut self.gradient.first);
        self.products.as_flattened_mut().fill(0.0);
        multiply(kernel, |row, k| self.first[row][k], &self.first_transposed, &mut self.products);
    }

    /// Replaces the samples' accumulators by their gradients, in steps of `unit`.
    #[inline(always)]
    pub fn hand_back(&self, accumulators: Share, unit: f32) {
        let scale = 1.0 / unit / f32::from(ACTIVATION_ONE);
        for (stripe, all) in accumulators.into_iter().enumerate() {
            for (side, pair) in all.iter_mut().enumerate() {
                let slopes =
                    &cast_slice::<_, [f32; LANES]>(&self.products)[side * STRIPES + stripe];
                let before = *pair;
                for half in 0..2 {
                    for lane in 0..LANES {
                        let (own, other) = (before[half].0[lane], before[1 - half].0[lane]);
                        let factor = if own == clipped(own) { clipped(other) } else { 0 };
                        let slope = slopes[lane] * scale * f32::from(factor);
                        pair[half].0[lane] =
                            round(clip(slope, -LARGEST_GRADIENT, LARGEST_GRADIENT));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn clipped(neuron: i16) -> i16 {
    neuron.clamp(0, ACTIVATION_ONE)
}

#[inline(always)]
fn transpose<const M: usize, const N: usize>(from: &Matrix<M, N>, to: &mut Matrix<N, M>) {
    for row in 0..M {
        for column in 0..N {
            to[column][row] = from[row][column];
        }
    }
}

/// Adds `left` × `right` to `sums`, keeping eight rows of sixteen columns in registers.
#[inline(always)]
fn multiply<const M: usize, const K: usize, const N: usize>(
    kernel: impl Kernel,
    left: impl Fn(usize, usize) -> f32,
    right: &Matrix<K, N>,
    sums: &mut Matrix<M, N>,
) {
    for part in 0..N / 16 {
        for (band, rows) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut held = [[0.0; 16]; 8];
            for row in 0..8 {
                held[row] = rows[row].as_chunks().0[part];
            }
            for k in 0..K {
                let factors: [f32; 16] = right[k].as_chunks().0[part];
                for row in 0..8 {
                    held[row] = kernel.multiply_add(left(band * 8 + row, k), factors, held[row]);
                }
            }
            for row in 0..8 {
                rows[row].as_chunks_mut().0[part] = held[row];
            }
        }
    }
}
