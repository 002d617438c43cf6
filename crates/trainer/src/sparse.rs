//! The accumulators' weights.
//!
//! Both passes are sums of sixteen-bit blocks: of the rounded weights on the way forward, as in the
//! engine, and of the rounded gradients on the way back. They go through a narrow stripe of neurons
//! at a time, whose blocks fit the processor's cache.

use bytemuck::{Pod, Zeroable};
use plydepth_engine::nnue::ACTIVATION_ONE;
use plydepth_engine::nnue::kernel::{Block, Kernel, LANES};
use plydepth_engine::nnue::layers::clip;
use rayon::prelude::*;

use crate::batch::{BIAS_ROW, Batch, FIRST_THREAT_ROW, ROWS};
use crate::recipe::{ADAM, INITIAL_BIAS, INITIAL_INPUT, WEIGHT_DECAY, WIDTH};

/// A block of each half of the accumulator, whose neurons are multiplied in pairs.
pub type Stripe = [Block; 2];
pub const STRIPES: usize = WIDTH / 2 / LANES;
/// By stripe, and then by sample and side.
pub type Accumulators = [Vec<Stripe>; STRIPES];
/// So many rounded gradients can be added without overflow.
const TERMS: usize = 32;
pub const LARGEST_GRADIENT: f32 = (i16::MAX as usize / TERMS) as f32;
const ONE: f32 = ACTIVATION_ONE as f32;
const LARGEST_WEIGHT: f32 = 2.0;
const LARGEST_THREAT_WEIGHT: f32 = i8::MAX as f32 / ONE;

/// Adding 1.5 × 2²³ leaves the nearest integer in the low bits, and unlike a cast becomes a vector
/// instruction.
#[inline(always)]
pub fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// One row within one stripe.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Unit {
    weights: [f32; 2 * LANES],
    momenta: [f32; 2 * LANES],
    variances: [f32; 2 * LANES],
}

/// A unit's gradient.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Total([i32; 2 * LANES]);

pub struct Sparse {
    /// By stripe and then by row, as the others are.
    pub units: Vec<Unit>,
    rounded: Vec<Stripe>,
    totals: Vec<Total>,
}

impl Sparse {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let mut draw = |row| {
            if row == BIAS_ROW { INITIAL_BIAS } else { (rng.f32() * 2.0 - 1.0) * INITIAL_INPUT }
        };
        Self::new(&(0..ROWS * WIDTH).map(|at| draw(at / WIDTH)).collect::<Vec<_>>())
    }

    /// By row and then by neuron.
    pub fn new(weights: &[f32]) -> Self {
        let mut sparse = Self {
            units: vec![Unit::zeroed(); STRIPES * ROWS],
            rounded: Vec::new(),
            totals: vec![Total::zeroed(); STRIPES * ROWS],
        };
        for (index, &weight) in weights.iter().enumerate() {
            let (unit, lane) = place(index);
            sparse.units[unit].weights[lane] = weight;
        }
        sparse.round_all();
        sparse
    }

    pub fn round_all(&mut self) {
        self.rounded = self.units.iter().map(Unit::rounded).collect();
    }

    /// By row and then by neuron.
    pub fn rounded(&self) -> Vec<i16> {
        let weight =
            |(unit, lane): (usize, usize)| self.rounded[unit][lane / LANES].0[lane % LANES];
        (0..ROWS * WIDTH).map(place).map(weight).collect()
    }

    pub fn forward<K: Kernel + Sync>(&self, kernel: K, batch: &Batch, sums: &mut Accumulators) {
        self.rounded.par_chunks(ROWS).zip(sums).for_each(|(weights, sums)| {
            sums.clear();
            kernel.enter(
                #[inline(always)]
                || {
                    for list in batch.rows.iter() {
                        sums.push(sum(kernel, weights, list));
                    }
                },
            );
        });
    }

    /// `gradients` are in steps of `unit`. Rows that no sample used stay as they are.
    pub fn step<K: Kernel + Sync>(
        &mut self,
        kernel: K,
        batch: &Batch,
        gradients: &Accumulators,
        unit: f32,
        rate: f32,
    ) {
        let weights = self.units.par_chunks_mut(ROWS).zip(self.rounded.par_chunks_mut(ROWS));
        let gradients = self.totals.par_chunks_mut(ROWS).zip(gradients);
        let is_used = |&row: &usize| batch.users.iter().any(|users| users.has_any(row));
        weights.zip(gradients).for_each(|((units, rounded), (totals, gradients))| {
            kernel.enter(
                #[inline(always)]
                || {
                    add_up(kernel, batch, gradients, totals);
                    for row in (0..ROWS).filter(is_used) {
                        let is_threat = (FIRST_THREAT_ROW..BIAS_ROW).contains(&row);
                        let limit = if is_threat { LARGEST_THREAT_WEIGHT } else { LARGEST_WEIGHT };
                        units[row].step(&mut totals[row], unit, rate, limit);
                        rounded[row] = units[row].rounded();
                    }
                },
            );
        });
    }
}

/// Adds each accumulator's gradient to those of its rows.
#[inline(always)]
fn add_up<K: Kernel>(kernel: K, batch: &Batch, gradients: &[Stripe], totals: &mut [Total]) {
    for users in &batch.users {
        for (total, list) in totals.iter_mut().zip(users.iter()) {
            for terms in list.chunks(TERMS) {
                let sums: [i16; 2 * LANES] = bytemuck::cast(sum(kernel, gradients, terms));
                for (total, sum) in total.0.iter_mut().zip(sums) {
                    *total += i32::from(sum);
                }
            }
        }
    }
}

impl Unit {
    #[inline(always)]
    fn step(&mut self, total: &mut Total, unit: f32, rate: f32, limit: f32) {
        let mut steps = [0.0; 2 * LANES];
        for (step, total) in steps.iter_mut().zip(&mut total.0) {
            *step = std::mem::take(total) as f32 * unit;
        }
        ADAM.steps(&mut steps, [&mut self.momenta, &mut self.variances], 1.0);
        for (weight, step) in self.weights.iter_mut().zip(steps) {
            *weight = clip(*weight - rate * (step + WEIGHT_DECAY * *weight), -limit, limit);
        }
    }

    #[inline(always)]
    fn rounded(&self) -> Stripe {
        let mut rounded = [0; 2 * LANES];
        for (short, weight) in rounded.iter_mut().zip(self.weights) {
            *short = round(weight * ONE);
        }
        bytemuck::cast(rounded)
    }
}

/// The unit and lane of a weight that is counted by row and then by neuron.
fn place(index: usize) -> (usize, usize) {
    let (half, pair) = (index % WIDTH / (WIDTH / 2), index % (WIDTH / 2));
    (pair / LANES * ROWS + index / WIDTH, half * LANES + pair % LANES)
}

#[inline(always)]
fn sum<K: Kernel>(kernel: K, table: &[Stripe], indices: &[u16]) -> Stripe {
    let mut sums = Stripe::default();
    for &index in indices {
        let [first, second] = table[usize::from(index)];
        sums = [kernel.add(sums[0], first), kernel.add(sums[1], second)];
    }
    sums
}
