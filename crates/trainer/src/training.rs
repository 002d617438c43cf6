//! A training run that can be saved and taken up again. It gives the same network on every CPU.

use bytemuck::{Zeroable, bytes_of_mut, cast_slice_mut};
use plydepth_engine::nnue::features::{OUTPUT_BUCKETS, output_bucket};
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::nnue::{ACTIVATION_ONE, Head, OUTPUT_ONE, Weights};
use plydepth_engine::with_kernel;

use crate::batch::{BIAS_ROW, FIRST_THREAT_ROW, Lists};
use crate::dense::{Dense, Pass, TILE, squash};
use crate::recipe::{BATCH, KING_BUCKETS, OUTPUT_SCALE, Recipe, SEED, SQUASH, WIDTH};
use crate::sample::Sample;
use crate::sparse::{Sparse, Stripe};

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
    rows: Lists,
    accumulators: Vec<Stripe>,
    pass: Box<Pass>,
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
            rows: Lists::default(),
            accumulators: Vec::new(),
            pass: bytemuck::zeroed_box(),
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
        let (batches, mut fit) =
            (batches.min(self.recipe.batches - self.batches_done()), Fit::default());
        for _ in 0..batches {
            let rate = self.recipe.rate(self.batches_done());
            self.run(self.batch(), Some(rate), &mut fit);
            self.batches_done += 1;
        }
        fit.over(batches * BATCH)
    }

    pub fn fit(&mut self, held_out: &[Sample]) -> Fit {
        let mut fit = Fit::default();
        held_out.chunks(BATCH).for_each(|batch| self.run(batch.to_vec(), None, &mut fit));
        fit.over(held_out.len())
    }

    /// Each pass over the samples takes every one once, by a random stride of its own.
    fn batch(&self) -> Vec<Sample> {
        let (count, first) = (self.samples.len() as u64, self.batches_done * BATCH as u64);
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

    /// Adds the batch's errors to `fit`, and learns from it if there is a rate.
    fn run(&mut self, mut batch: Vec<Sample>, rate: Option<f32>, fit: &mut Fit) {
        batch.sort_by_key(bucket_of);
        with_kernel!(InstructionSet::best(), |kernel| self.run_with(kernel, &batch, rate, fit));
    }

    fn run_with<K: Kernel>(
        &mut self,
        kernel: K,
        batch: &[Sample],
        rate: Option<f32>,
        fit: &mut Fit,
    ) {
        kernel.enter(
            #[inline(always)]
            || {
                self.rows.fill(batch);
                self.sparse.forward(kernel, &self.rows, &mut self.accumulators);
            },
        );
        let mut start = 0;
        for samples in batch.chunk_by(|one, other| bucket_of(one) == bucket_of(other)) {
            kernel.enter(
                #[inline(always)]
                || self.run_bucket(kernel, samples, start, rate, fit),
            );
            start += samples.len();
        }
        let Some(rate) = rate else { return };
        kernel.enter(
            #[inline(always)]
            || self.sparse.step(kernel, &self.rows, &self.accumulators, self.gradient_unit, rate),
        );
        let some = self.accumulators.iter().step_by(101).flatten().flat_map(|block| block.0);
        let (sum, count) =
            some.fold((0.0, 0.0), |(sum, count), own| (sum + f32::from(own.abs()), count + 1.0));
        self.gradient_unit *= (sum / count / MEAN_GRADIENT).clamp(0.5, 2.0);
    }

    #[inline(always)]
    fn run_bucket<K: Kernel>(
        &mut self,
        kernel: K,
        samples: &[Sample],
        start: usize,
        rate: Option<f32>,
        fit: &mut Fit,
    ) {
        let bucket = bucket_of(&samples[0]);
        self.pass.begin(&self.dense[bucket]);
        for (tile, start) in samples.chunks(TILE).zip((start..).step_by(TILE)) {
            let (values, mut slopes) =
                (self.pass.forward(kernel, &self.accumulators, start, tile.len()), [0.0; TILE]);
            for ((sample, value), slope) in tile.iter().zip(values).zip(&mut slopes) {
                let label = f32::from(sample.centipawns());
                let (error, span) = (squash(value) - squash(label), SQUASH + value.abs());
                fit.loss += f64::from(error * error);
                fit.mean_centipawn_error += f64::from((value - label).abs());
                *slope = 2.0 * error * SQUASH / (span * span) * OUTPUT_SCALE;
            }
            if rate.is_some() {
                self.pass.backward(kernel, &slopes);
                self.pass.hand_back(&mut self.accumulators, start, tile.len(), self.gradient_unit);
            }
        }
        if let Some(rate) = rate {
            self.dense[bucket].step(&mut self.pass.gradient, &mut self.averages[bucket], rate);
        }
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
    fn over(self, count: usize) -> Self {
        let count = count as f64;
        Self { loss: self.loss / count, mean_centipawn_error: self.mean_centipawn_error / count }
    }
}

fn bucket_of(sample: &Sample) -> usize {
    output_bucket(sample.piece_count())
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
