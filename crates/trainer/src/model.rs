//! The network in floating point: its value for a sample, the gradient of its loss, and its integers.

use arrayvec::ArrayVec;
use plydepth_engine::nnue::features::{
    KingBuckets, OUTPUT_BUCKETS, PIECE_SQUARES, View, king_bucket_count, output_bucket,
};
use plydepth_engine::nnue::{ACTIVATION_ONE, OUTPUT_ONE, Weights};
use plydepth_engine::types::{Color, PieceKind, Square};

use crate::recipe::{OUTPUT_SCALE, SQUASH};
use crate::sample::Sample;

/// Neurons summed together in registers. A width is a multiple of this.
pub const STRIP: usize = 64;

/// Aligned, since a vector that straddles two cache lines costs twice as much.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Strip([f32; STRIP]);

impl Strip {
    const ZERO: Self = Self([0.0; STRIP]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..STRIP {
            self.0[lane] += other.0[lane];
        }
    }
}

/// Values of a network's shape: its weights, their gradient, or an optimiser's averages.
#[derive(Clone)]
pub struct Model {
    pub king_buckets: KingBuckets,
    /// Strips in the width.
    strips: usize,
    pub inputs: Vec<Strip>,
    pub biases: Vec<Strip>,
    pub outputs: Vec<Strip>,
    pub output_biases: [f32; OUTPUT_BUCKETS],
}

/// What the forward pass leaves for the backward pass.
pub struct Pass {
    features: [ArrayVec<usize, 32>; 2],
    activations: Vec<Strip>,
}

/// Loss is measured on this scale, whose tails fall slowly enough for lost positions to be valued too.
#[inline(always)]
pub fn squash(centipawns: f32) -> f32 {
    centipawns / (SQUASH + centipawns.abs())
}

impl Model {
    pub fn zeroed(width: usize, king_buckets: KingBuckets) -> Self {
        let strips = width / STRIP;
        Self {
            king_buckets,
            strips,
            inputs: vec![Strip::ZERO; king_bucket_count(&king_buckets) * PIECE_SQUARES * strips],
            biases: vec![Strip::ZERO; strips],
            outputs: vec![Strip::ZERO; OUTPUT_BUCKETS * 2 * strips],
            output_biases: [0.0; OUTPUT_BUCKETS],
        }
    }

    pub fn width(&self) -> usize {
        self.strips * STRIP
    }

    /// Inputs, biases, outputs and output biases.
    pub fn layers(&mut self) -> [&mut [f32]; 4] {
        let [inputs, biases, outputs] = [&mut self.inputs, &mut self.biases, &mut self.outputs]
            .map(|strips| bytemuck::cast_slice_mut(strips));
        [inputs, biases, outputs, &mut self.output_biases]
    }

    pub fn new_pass(&self) -> Pass {
        Pass { features: Default::default(), activations: vec![Strip::ZERO; 2 * self.strips] }
    }

    /// The sample's value in centipawns.
    #[inline(always)]
    pub fn forward(&self, sample: &Sample, pass: &mut Pass) -> f32 {
        self.list_features(sample, pass);
        let bucket = output_bucket(pass.features[0].len() as u32);
        let mut sums = Strip::ZERO;
        for (side, features) in pass.features.iter().enumerate() {
            for strip in 0..self.strips {
                let mut neurons = self.biases[strip];
                for feature in features {
                    neurons.add(&self.inputs[feature * self.strips + strip]);
                }
                let weights = &self.outputs[(bucket * 2 + side) * self.strips + strip];
                for lane in 0..STRIP {
                    neurons.0[lane] = neurons.0[lane].clamp(0.0, 1.0);
                    sums.0[lane] += neurons.0[lane] * neurons.0[lane] * weights.0[lane];
                }
                pass.activations[side * self.strips + strip] = neurons;
            }
        }
        // By halves: a fixed order that still uses vectors.
        for half in [32, 16, 8, 4, 2, 1] {
            for lane in 0..half {
                sums.0[lane] += sums.0[lane + half];
            }
        }
        (sums.0[0] + self.output_biases[bucket]) * OUTPUT_SCALE
    }

    /// Adds the gradient of the sample's squared error to `gradient`, and returns that error.
    #[inline(always)]
    pub fn backward(&self, sample: &Sample, pass: &mut Pass, gradient: &mut Self) -> f32 {
        let value = self.forward(sample, pass);
        let error = squash(value) - squash(f32::from(sample.centipawns()));
        let spread = SQUASH + value.abs();
        let slope = 2.0 * error * OUTPUT_SCALE * SQUASH / (spread * spread);

        let bucket = output_bucket(pass.features[0].len() as u32);
        gradient.output_biases[bucket] += slope;
        for (side, features) in pass.features.iter().enumerate() {
            for strip in 0..self.strips {
                let output = (bucket * 2 + side) * self.strips + strip;
                let (activations, weights) =
                    (pass.activations[side * self.strips + strip], self.outputs[output]);
                let (mut by_weight, mut by_neuron) = (Strip::ZERO, Strip::ZERO);
                for lane in 0..STRIP {
                    let activation = activations.0[lane];
                    by_weight.0[lane] = slope * activation * activation;
                    let unclipped = if activation < 1.0 { activation } else { 0.0 };
                    by_neuron.0[lane] = 2.0 * slope * unclipped * weights.0[lane];
                }
                gradient.outputs[output].add(&by_weight);
                gradient.biases[strip].add(&by_neuron);
                let inputs = gradient.inputs.as_mut_slice();
                for feature in features {
                    inputs[feature * self.strips + strip].add(&by_neuron);
                }
            }
        }
        error * error
    }

    #[inline(always)]
    fn list_features(&self, sample: &Sample, pass: &mut Pass) {
        let mut kings = [Square::default(); 2];
        for (piece, square) in sample.placements() {
            let king = &mut kings[piece.color() as usize];
            *king = if piece.kind() == PieceKind::King { square } else { *king };
        }
        let views =
            Color::BOTH.map(|color| View::new(&self.king_buckets, color, kings[color as usize]));
        pass.features = Default::default();
        for (piece, square) in sample.placements() {
            pass.features[0].push(views[0].feature(piece, square));
            pass.features[1].push(views[1].feature(piece, square));
        }
    }

    /// The engine's integers for these weights.
    pub fn quantised(&self) -> Weights {
        let integers = |strips: &[Strip], one: i16| {
            let weights: &[f32] = bytemuck::cast_slice(strips);
            weights.iter().map(|weight| (weight * f32::from(one)).round() as i16).collect()
        };
        let output_bias_one = f32::from(ACTIVATION_ONE) * f32::from(OUTPUT_ONE);
        Weights {
            width: self.width(),
            king_buckets: self.king_buckets,
            scale: OUTPUT_SCALE as i32,
            inputs: integers(&self.inputs, ACTIVATION_ONE),
            biases: integers(&self.biases, ACTIVATION_ONE),
            outputs: integers(&self.outputs, OUTPUT_ONE),
            output_biases: self.output_biases.map(|bias| (bias * output_bias_one).round() as i32),
        }
    }
}
