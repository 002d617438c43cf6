//! A training run that can be saved and taken up again. It gives the same network on every CPU, at
//! any number of threads.

use bytemuck::{Zeroable, bytes_of_mut, cast_slice_mut};
use plydepth_engine::nnue::features::OUTPUT_BUCKETS;
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::nnue::{ACTIVATION_ONE, Head, OUTPUT_ONE, Weights};
use plydepth_engine::with_kernel;
use rayon::prelude::*;

use crate::batch::{BIAS_ROW, Batch, FIRST_THREAT_ROW};
use crate::dense::{Dense, Pass, Share, TILE, split_off, squash};
use crate::recipe::{BATCH, KING_BUCKETS, OUTPUT_SCALE, Recipe, SEED, SQUASH, WIDTH};
use crate::sample::Sample;
use crate::sparse::{Accumulators, Sparse};

/// The accumulators' gradients are rounded to steps that keep their mean size about this.
const MEAN_GRADIENT: f32 = 12.0;

pub struct Training<'a> {
    recipe: Recipe,
    samples: &'a [Sample],
    sparse: Sparse,
    /// By output bucket.
    dense: Vec<Dense>,
    averages: Vec<[Dense; 2]>,
    gradient_unit: f32,
    batches_done: u64,
    accumulators: Accumulators,
    passes: Vec<Pass>,
}

/// How far a network is from the labels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub loss: f64,
    pub mean_centipawn_error: f64,
}

impl<'a> Training<'a> {
    /// `samples` is not empty.
    pub fn new(recipe: Recipe, samples: &'a [Sample]) -> Self {
        let mut rng = fastrand::Rng::with_seed(SEED);
        Self {
            recipe,
            samples,
            sparse: Sparse::random(&mut rng),
            // All buckets start alike, so that a neuron means much the same in each.
            dense: vec![Dense::random(&mut rng); OUTPUT_BUCKETS],
            averages: vec![Zeroable::zeroed(); OUTPUT_BUCKETS],
            gradient_unit: 1e-4,
            batches_done: 0,
            accumulators: Accumulators::default(),
            passes: bytemuck::zeroed_vec(OUTPUT_BUCKETS),
        }
    }

    /// Starts from a network instead, unless it is of another shape.
    #[must_use]
    pub fn start_from(&mut self, network: &Weights) -> bool {
        let is_alike = (network.width, network.king_buckets) == (WIDTH, KING_BUCKETS);
        let (true, Head::Deep { threats, layers }) = (is_alike, &network.head) else {
            return false;
        };
        let threats = threats.iter().map(|&weight| weight.into());
        let rows =
            network.inputs.iter().copied().chain(threats).chain(network.biases.iter().copied());
        let rows = rows.map(|weight| f32::from(weight) / f32::from(ACTIVATION_ONE));
        self.sparse = Sparse::new(&rows.collect::<Vec<_>>());
        let firsts = self.dense.iter_mut().flat_map(|dense| dense.first.as_flattened_mut());
        for (weight, &stored) in firsts.zip(&network.outputs) {
            *weight = f32::from(stored) / f32::from(OUTPUT_ONE);
        }
        self.dense.iter_mut().zip(layers).for_each(|(dense, layers)| dense.layers = *layers);
        true
    }

    pub fn batches_done(&self) -> usize {
        self.batches_done as usize
    }

    /// Trains on up to `batches` more batches, and gives their fit.
    pub fn advance(&mut self, batches: usize) -> Fit {
        let batches = batches.min(self.recipe.batches - self.batches_done());
        with_kernel!(InstructionSet::best(), |kernel| self.advance_with(kernel, batches))
    }

    fn advance_with<K: Kernel + Sync>(&mut self, kernel: K, batches: usize) -> Fit {
        let (samples, mut fit) = (self.samples, Fit::default());
        let (mut batch, mut next) = (Batch::default(), Batch::default());
        batch.fill(kernel, drawn(samples, self.batches_done));
        for _ in 0..batches {
            let rate = self.recipe.rate(self.batches_done());
            self.batches_done += 1;
            let upcoming = drawn(samples, self.batches_done);
            let learn = || self.run(kernel, &batch, Some(rate));
            fit = fit.plus(rayon::join(learn, || next.fill(kernel, upcoming)).0);
            std::mem::swap(&mut batch, &mut next);
        }
        fit.over(batches * BATCH)
    }

    pub fn fit(&mut self, held_out: &[Sample]) -> Fit {
        let mut batch = Batch::default();
        let fits = held_out.chunks(BATCH).map(|samples| {
            with_kernel!(InstructionSet::best(), |kernel| {
                batch.fill(kernel, samples.iter().copied());
                self.run(kernel, &batch, None)
            })
        });
        fits.fold(Fit::default(), Fit::plus).over(held_out.len())
    }

    /// Sums the batch's errors, and learns from it if there is a rate.
    fn run<K: Kernel + Sync>(&mut self, kernel: K, batch: &Batch, rate: Option<f32>) -> Fit {
        self.sparse.forward(kernel, batch, &mut self.accumulators);
        let (mut rest, unit) =
            (self.accumulators.each_mut().map(Vec::as_mut_slice), self.gradient_unit);
        let shares: [_; OUTPUT_BUCKETS] = std::array::from_fn(|bucket| {
            let samples = batch.bucket(bucket);
            (samples, split_off(&mut rest, samples.len()))
        });
        let buckets = self.dense.par_iter_mut().zip(&mut self.averages).zip(&mut self.passes);
        let buckets = buckets.zip(shares).with_max_len(1);
        let fits = buckets.map(|(((dense, averages), pass), (samples, share))| {
            kernel.enter(
                #[inline(always)]
                || {
                    pass.begin(dense);
                    let fit = run_bucket(kernel, pass, samples, share, rate.and(Some(unit)));
                    if let Some(rate) = rate.filter(|_| !samples.is_empty()) {
                        dense.step(&mut pass.gradient, averages, rate);
                    }
                    fit
                },
            )
        });
        // A sum in a fixed order is the same at any number of threads.
        let fit = fits.collect::<Vec<_>>().into_iter().fold(Fit::default(), Fit::plus);
        let Some(rate) = rate else { return fit };
        self.sparse.step(kernel, batch, &self.accumulators, unit, rate);
        let some = self.accumulators.iter().flatten().step_by(101).flatten().flat_map(|own| own.0);
        let (sum, count) =
            some.fold((0.0, 0.0), |(sum, count), own| (sum + f32::from(own.abs()), count + 1.0));
        self.gradient_unit *= (sum / count / MEAN_GRADIENT).clamp(0.5, 2.0);
        fit
    }

    pub fn weights(&self) -> Weights {
        let mut inputs = self.sparse.rounded();
        let biases = inputs.split_off(BIAS_ROW * WIDTH);
        let threats = inputs.drain(FIRST_THREAT_ROW * WIDTH..).map(|weight| weight as i8).collect();
        Weights {
            width: WIDTH,
            king_buckets: KING_BUCKETS,
            scale: OUTPUT_SCALE as i32,
            inputs,
            biases,
            outputs: self.dense.iter().flat_map(Dense::rounded_first).collect(),
            head: Head::Deep { threats, layers: self.dense.iter().map(|own| own.layers).collect() },
        }
    }

    /// Everything that [`Self::restore`] needs.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        [self.identity().into_bytes(), self.state().map(|part| &*part).concat()].concat()
    }

    /// Goes on from a checkpoint, unless it is of another recipe or another number of samples.
    #[must_use]
    pub fn restore(&mut self, checkpoint: &[u8]) -> bool {
        let size: usize = self.state().iter().map(|part| part.len()).sum();
        let rest = checkpoint.strip_prefix(self.identity().as_bytes());
        let Some(mut rest) = rest.filter(|rest| rest.len() == size) else { return false };
        for part in self.state() {
            part.copy_from_slice(&rest[..part.len()]);
            rest = &rest[part.len()..];
        }
        self.sparse.round_all();
        true
    }

    fn identity(&self) -> String {
        format!("plydepth checkpoint 2 {:?} {}\n", self.recipe, self.samples.len())
    }

    fn state(&mut self) -> [&mut [u8]; 5] {
        [
            bytes_of_mut(&mut self.batches_done),
            bytes_of_mut(&mut self.gradient_unit),
            cast_slice_mut(&mut self.sparse.units),
            cast_slice_mut(&mut self.dense),
            cast_slice_mut(&mut self.averages),
        ]
    }
}

impl Fit {
    fn plus(self, other: Self) -> Self {
        Self {
            loss: self.loss + other.loss,
            mean_centipawn_error: self.mean_centipawn_error + other.mean_centipawn_error,
        }
    }

    fn over(self, count: usize) -> Self {
        let count = count as f64;
        Self { loss: self.loss / count, mean_centipawn_error: self.mean_centipawn_error / count }
    }
}

/// Each pass over the samples takes every one once, by a random stride of its own.
fn drawn(samples: &[Sample], batch: u64) -> impl Iterator<Item = Sample> {
    let (count, first) = (samples.len() as u64, batch * BATCH as u64);
    let mut rng = fastrand::Rng::with_seed(SEED + first / count);
    let mut stride = rng.u64(count / 4..=count / 2);
    while greatest_common_divisor(stride, count) != 1 {
        stride += 1;
    }
    let start = first % count * stride;
    (0..BATCH as u64).map(move |step| samples[((start + step * stride) % count) as usize])
}

/// With a `gradient_unit` it also finds the gradients.
#[inline(always)]
fn run_bucket<K: Kernel>(
    kernel: K,
    pass: &mut Pass,
    samples: &[Sample],
    mut share: Share,
    gradient_unit: Option<f32>,
) -> Fit {
    let mut fit = Fit::default();
    for tile in samples.chunks(TILE) {
        let accumulators = split_off(&mut share, tile.len());
        let (values, mut slopes) = (pass.forward(kernel, &accumulators), [0.0; TILE]);
        for ((sample, value), slope) in tile.iter().zip(values).zip(&mut slopes) {
            let label = f32::from(sample.centipawns());
            let (error, span) = (squash(value) - squash(label), SQUASH + value.abs());
            fit.loss += f64::from(error * error);
            fit.mean_centipawn_error += f64::from((value - label).abs());
            *slope = 2.0 * error * SQUASH / (span * span) * OUTPUT_SCALE;
        }
        if let Some(unit) = gradient_unit {
            pass.backward(kernel, &slopes);
            pass.hand_back(accumulators, unit);
        }
    }
    fit
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
