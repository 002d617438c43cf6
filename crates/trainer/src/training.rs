//! A training run that can be saved and taken up again. It gives the same network on every CPU.

use plydepth_engine::nnue::Weights;
use plydepth_engine::nnue::features::PIECE_SQUARES;
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::with_kernel;

use crate::model::{Model, squash};
use crate::optimiser::Optimiser;
use crate::recipe::{BATCH, INITIAL_BIAS, INITIAL_INPUT, INITIAL_OUTPUT, Recipe, SEED};
use crate::sample::Sample;

pub struct Training<'a> {
    recipe: Recipe,
    samples: &'a [Sample],
    model: Model,
    optimiser: Optimiser,
    batches_done: usize,
}

/// How far a network is from the labels.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub loss: f64,
    pub mean_centipawn_error: f64,
}

impl<'a> Training<'a> {
    /// `samples` is not empty.
    pub fn new(recipe: Recipe, samples: &'a [Sample]) -> Self {
        let mut model = Model::zeroed(recipe.width, recipe.king_buckets);
        let mut rng = fastrand::Rng::with_seed(SEED);
        let [inputs, biases, outputs, _] = model.layers();
        biases.fill(INITIAL_BIAS);
        // All buckets start alike, so that a neuron means much the same in each.
        for (layer, period, bound) in [
            (inputs, PIECE_SQUARES * recipe.width, INITIAL_INPUT),
            (outputs, 2 * recipe.width, INITIAL_OUTPUT),
        ] {
            let first: Vec<f32> = (0..period).map(|_| (rng.f32() * 2.0 - 1.0) * bound).collect();
            layer.chunks_mut(period).for_each(|bucket| bucket.copy_from_slice(&first));
        }
        Self { recipe, samples, optimiser: Optimiser::new(&mut model), model, batches_done: 0 }
    }

    pub fn batches_done(&self) -> usize {
        self.batches_done
    }

    /// Trains on up to `batches` more batches and returns their mean loss.
    pub fn advance(&mut self, batches: usize) -> f64 {
        with_kernel!(InstructionSet::best(), |kernel| kernel.enter(
            #[inline(always)]
            || self.run_batches(batches.min(self.recipe.batches - self.batches_done))
        ))
    }

    #[inline(always)]
    fn run_batches(&mut self, batches: usize) -> f64 {
        let mut gradient = Model::zeroed(self.recipe.width, self.recipe.king_buckets);
        let mut pass = self.model.new_pass();
        let mut loss = 0.0;
        for _ in 0..batches {
            for sample in &self.batch(self.batches_done) {
                loss += f64::from(self.model.backward(sample, &mut pass, &mut gradient));
            }
            self.optimiser.step(
                &mut self.model,
                &mut gradient,
                self.recipe.rate(self.batches_done),
            );
            self.batches_done += 1;
        }
        loss / (batches * BATCH) as f64
    }

    /// Each pass over the samples takes every one once, by a random stride of its own.
    fn batch(&self, batch: usize) -> Vec<Sample> {
        let count = self.samples.len() as u64;
        let first = (batch * BATCH) as u64;
        let mut rng = fastrand::Rng::with_seed(SEED + first / count);
        let mut stride = rng.u64(count / 4..=count / 2);
        while greatest_common_divisor(stride, count) != 1 {
            stride += 1;
        }
        let start = first % count * stride;
        (0..BATCH as u64)
            .map(|step| self.samples[((start + step * stride) % count) as usize])
            .collect()
    }

    pub fn fit(&self, held_out: &[Sample]) -> Fit {
        let mut pass = self.model.new_pass();
        let (mut loss, mut error) = (0.0, 0.0);
        for sample in held_out {
            let (value, label) =
                (self.model.forward(sample, &mut pass), f32::from(sample.centipawns()));
            loss += f64::from(squash(value) - squash(label)).powi(2);
            error += f64::from((value - label).abs());
        }
        let count = held_out.len() as f64;
        Fit { loss: loss / count, mean_centipawn_error: error / count }
    }

    pub fn weights(&self) -> Weights {
        self.model.quantised()
    }

    /// Everything that [`Self::restore`] needs.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        let mut bytes = self.identity().into_bytes();
        bytes.extend((self.batches_done as u64).to_le_bytes());
        bytes.extend(self.state().flatten().flat_map(|number| number.to_le_bytes()));
        bytes
    }

    /// Goes on from a checkpoint, unless it is of another recipe or another number of samples.
    #[must_use]
    pub fn restore(&mut self, checkpoint: &[u8]) -> bool {
        let fields =
            checkpoint.strip_prefix(self.identity().as_bytes()).and_then(<[u8]>::split_first_chunk);
        let size = 4 * self.state().map(|numbers| numbers.len()).sum::<usize>();
        let Some((batches_done, numbers)) = fields.filter(|(_, numbers)| numbers.len() == size)
        else {
            return false;
        };
        self.batches_done = u64::from_le_bytes(*batches_done) as usize;
        for (number, bytes) in self.state().flatten().zip(numbers.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        true
    }

    fn identity(&self) -> String {
        format!("plydepth checkpoint 1 {:?} {}\n", self.recipe, self.samples.len())
    }

    fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let averages = self.optimiser.averages.iter_mut().flatten().map(Vec::as_mut_slice);
        self.model.layers().into_iter().chain(averages)
    }
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
