//! Adam with weight decay.
//!
//! Each input weight is the sum of a part for its king bucket and a part that all buckets share,
//! so that rare king squares learn from common ones. The model holds only the sum.

use plydepth_engine::nnue::features::PIECE_SQUARES;
use plydepth_metrics::optimise::Adam;

use crate::model::Model;
use crate::recipe::{MOMENTUM_DECAY, VARIANCE_DECAY, WEIGHT_DECAY, WEIGHT_LIMIT};

const ADAM: Adam = Adam { momentum_decay: MOMENTUM_DECAY, variance_decay: VARIANCE_DECAY };

pub struct Optimiser {
    /// Running averages of the gradient and of its square: for the four layers, then the shared part.
    pub averages: [[Vec<f32>; 2]; 5],
    shared_steps: Vec<f32>,
}

impl Optimiser {
    pub fn new(model: &mut Model) -> Self {
        let shared = PIECE_SQUARES * model.width();
        let [inputs, biases, outputs, output_biases] = model.layers().map(|layer| layer.len());
        let sizes = [inputs, biases, outputs, output_biases, shared];
        Self {
            averages: sizes.map(|size| [vec![0.0; size], vec![0.0; size]]),
            shared_steps: vec![0.0; shared],
        }
    }

    /// Moves the weights against `gradient`, and zeroes it.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let (mut weights, mut gradients) = (model.layers(), gradient.layers());
        let [own @ .., shared] = &mut self.averages;
        let size = self.shared_steps.len();
        if weights[0].len() > size {
            self.shared_steps.fill(0.0);
            for bucket in gradients[0].chunks(size) {
                self.shared_steps.iter_mut().zip(bucket).for_each(|(sum, part)| *sum += part);
            }
            ADAM.steps(&mut self.shared_steps, shared, 1.0);
            for bucket in weights[0].chunks_mut(size) {
                for (weight, step) in bucket.iter_mut().zip(&self.shared_steps) {
                    *weight -= rate * step;
                }
            }
        }
        for ((weights, gradients), averages) in weights.iter_mut().zip(&mut gradients).zip(own) {
            ADAM.steps(gradients, averages, 1.0);
            for (weight, step) in weights.iter_mut().zip(gradients.iter_mut()) {
                let moved = *weight - rate * (std::mem::take(step) + WEIGHT_DECAY * *weight);
                *weight = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            }
        }
    }
}
