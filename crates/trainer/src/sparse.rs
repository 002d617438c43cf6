//! The accumulators' weights.
//!
//! Both passes are sums of sixteen-bit blocks: of the rounded weights on the way forward, as in the
//! engine, and of the rounded gradients on the way back. They go through a narrow stripe of neurons
//! at a time, whose blocks fit the processor's cache.

use bytemuck::{Pod, Zeroable};
use plydepth_engine::nnue::ACTIVATION_ONE;
use plydepth_engine::nnue::kernel::{Block, Kernel, LANES};
use plydepth_engine::nnue::layers::clip;

use crate::batch::{BIAS_ROW, FIRST_THREAT_ROW, Lists, ROWS};
use crate::recipe::{ADAM, BATCH, INITIAL_BIAS, INITIAL_INPUT, WEIGHT_DECAY, WIDTH};

/// A block of each half of the accumulator, whose neurons are multiplied in pairs.
pub type Stripe = [Block; 2];
pub const STRIPES: usize = WIDTH / 2 / LANES;
/// So many accumulators' gradients fit the cache.
const SHARE: usize = 4096;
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
    /// By stripe and then by row, as `rounded` is.
    pub units: Vec<Unit>,
    rounded: Vec<Stripe>,
    totals: Vec<Total>,
    /// For each share of the batch and each row, the accumulators that it is part of.
    users: [Lists; 2 * BATCH / SHARE],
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
            totals: vec![Total::zeroed(); ROWS],
            users: Default::default(),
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

    /// Gives the accumulators, by stripe and then by list.
    #[inline(always)]
    pub fn forward<K: Kernel>(&self, kernel: K, rows: &Lists, accumulators: &mut Vec<Stripe>) {
        accumulators.clear();
        for stripe in self.rounded.chunks(ROWS) {
            for list in rows.iter() {
                accumulators.push(sum(kernel, stripe, list));
            }
        }
    }

    /// `gradients` are laid out as the accumulators were, in steps of `unit`. Rows that no sample
    /// used stay as they are.
    #[inline(always)]
    pub fn step<K: Kernel>(
        &mut self,
        kernel: K,
        rows: &Lists,
        gradients: &[Stripe],
        unit: f32,
        rate: f32,
    ) {
        for (share, users) in self.users.iter_mut().enumerate() {
            users.transpose(rows, share * SHARE..(share + 1) * SHARE);
        }
        let stripes = self.units.chunks_mut(ROWS).zip(self.rounded.chunks_mut(ROWS));
        for ((units, rounded), gradients) in
            stripes.zip(gradients.chunks(gradients.len() / STRIPES))
        {
            for users in &self.users {
                for (total, list) in self.totals.iter_mut().zip(users.iter()) {
                    for terms in list.chunks(TERMS) {
                        let sums: [i16; 2 * LANES] = bytemuck::cast(sum(kernel, gradients, terms));
                        for (total, sum) in total.0.iter_mut().zip(sums) {
                            *total += i32::from(sum);
                        }
                    }
                }
            }
            for row in (0..ROWS).filter(|&row| self.users.iter().any(|users| users.has_any(row))) {
                let is_threat = (FIRST_THREAT_ROW..BIAS_ROW).contains(&row);
                let limit = if is_threat { LARGEST_THREAT_WEIGHT } else { LARGEST_WEIGHT };
                units[row].step(&mut self.totals[row], unit, rate, limit);
                rounded[row] = units[row].rounded();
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
