//! The forward pass, for the trainer's weights and for the stored ones. Every sum has a fixed order,
//! so all CPUs give the same bits.
//!
//! A position's rows add up to its wide neurons. Each move's logit has two parts: the product of
//! those neurons with the move's wide rows, and a small network of its own, whose first layer adds
//! the move's narrow rows to a projection of the wide neurons.

use std::borrow::Borrow;

use plydepth_optimise::dense::{add, dot};

use super::inputs::Inputs;
pub use super::position_rows::{BIAS_ROW, POSITION_ROWS, WIDE_ROWS};
use super::products::WeightedRow;
use super::sight_rows::SIGHT_ROWS;

pub const WIDE: usize = 256;
pub const NARROW: usize = 256;
pub const SECOND: usize = 64;
/// The wide neurons from this one on give a logit's rise with the rating.
pub const FIRST_RISING: usize = 192;
/// Every neuron is held between 0 and this.
pub const LARGEST_ACTIVATION: f32 = 4.0;

/// The dense layers are narrow rows too: one for each wide neuron, and one for each second neuron.
pub const FIRST_PROJECTION_ROW: usize = SIGHT_ROWS;
pub const FIRST_SECOND_ROW: usize = FIRST_PROJECTION_ROW + WIDE;
/// Of these rows only a weight for each second neuron is used.
pub const SECOND_BIAS_ROW: usize = FIRST_SECOND_ROW + SECOND;
pub const OUTPUT_ROWS: [usize; 2] = [SECOND_BIAS_ROW + 1, SECOND_BIAS_ROW + 2];
pub const NARROW_ROWS: usize = SECOND_BIAS_ROW + 3;

/// A straight line in [`Setting::level`](super::Setting::level).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Logit {
    pub middle: f32,
    pub rise: f32,
}

impl Logit {
    #[inline(always)]
    pub fn at(self, level: f32) -> f32 {
        self.middle + level * self.rise
    }
}

/// A table of weights.
pub trait WeightRows<const N: usize> {
    fn row(&self, index: usize) -> impl Borrow<[f32; N]>;

    #[inline(always)]
    fn add_up(&self, indices: &[u16], mut sums: [f32; N]) -> [f32; N] {
        for &index in indices {
            add(&mut sums, 1.0, self.row(index.into()).borrow());
        }
        sums
    }

    #[inline(always)]
    fn add_weighted(&self, terms: &[WeightedRow], mut sums: [f32; N]) -> [f32; N] {
        for &(index, factor) in terms {
            add(&mut sums, factor, self.row(index.into()).borrow());
        }
        sums
    }
}

/// Each row is a little-endian 32-bit scale, and a signed byte for each weight.
pub struct Quantised<'a, const N: usize>(&'a [u8]);

impl<'a, const N: usize> Quantised<'a, N> {
    const ROW_BYTES: usize = size_of::<f32>() + N;

    /// Returns a table of this many rows, and the bytes after it.
    fn split_off(bytes: &'a [u8], rows: usize) -> Option<(Self, &'a [u8])> {
        bytes.split_at_checked(rows * Self::ROW_BYTES).map(|(table, rest)| (Self(table), rest))
    }

    pub fn write_row(weights: &[f32; N], bytes: &mut Vec<u8>) {
        let largest = weights.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        let scale = largest / f32::from(i8::MAX);
        bytes.extend(scale.to_le_bytes());
        // A row of zeros divides to NaN, which the cast makes 0.
        bytes.extend(weights.map(|weight| (weight / scale).round() as i8 as u8));
    }
}

impl<const N: usize> WeightRows<N> for Quantised<'_, N> {
    #[inline(always)]
    fn row(&self, index: usize) -> impl Borrow<[f32; N]> {
        let (scale, weights) = self.0[index * Self::ROW_BYTES..].split_at(size_of::<f32>());
        let scale = f32::from_le_bytes(bytemuck::pod_read_unaligned(scale));
        let mut row = [0.0; N];
        for (number, &weight) in row.iter_mut().zip(&weights[..N]) {
            *number = scale * f32::from(weight as i8);
        }
        row
    }
}

/// Reads the wide rows and then the narrow ones, and returns none if their number is wrong.
pub fn read_tables(bytes: &[u8]) -> Option<(Quantised<'_, WIDE>, Quantised<'_, NARROW>)> {
    let (wide, rest) = Quantised::split_off(bytes, WIDE_ROWS)?;
    let (narrow, rest) = Quantised::split_off(rest, NARROW_ROWS)?;
    rest.is_empty().then_some((wide, narrow))
}

pub struct Activations {
    pub wide: [f32; WIDE],
    pub moves: Vec<MoveActivations>,
}

pub struct MoveActivations {
    pub first: [f32; NARROW],
    pub second: [f32; SECOND],
    pub logit: Logit,
}

impl Default for Activations {
    fn default() -> Self {
        Self { wide: [0.0; WIDE], moves: Vec::new() }
    }
}

impl Activations {
    #[inline(always)]
    pub fn forward(
        &mut self,
        wide: &impl WeightRows<WIDE>,
        narrow: &impl WeightRows<NARROW>,
        inputs: &Inputs,
    ) {
        let sums = wide.add_up(&inputs.position, [0.0; WIDE]);
        self.wide = activated(wide.add_weighted(&inputs.products, sums));
        let mut projection = [0.0; NARROW];
        for (neuron, &activation) in self.wide.iter().enumerate() {
            if activation > 0.0 {
                add(
                    &mut projection,
                    activation,
                    narrow.row(FIRST_PROJECTION_ROW + neuron).borrow(),
                );
            }
        }
        self.moves.clear();
        for moves in inputs.moves.chunk_by(|one, next| one.origin == next.origin) {
            let rows = &inputs.narrow[inputs.origins[moves[0].origin].clone()];
            let origin = narrow.add_up(rows, projection);
            for candidate in moves {
                let [rows, more] = candidate.rows(inputs);
                let sums = narrow.add_up(more, narrow.add_up(rows, origin));
                let first = activated(narrow.add_weighted(candidate.weighted_rows(inputs), sums));
                let weights = wide.add_up(&candidate.wide, [0.0; WIDE]);
                let (second, logit) = self.finish(narrow, &first, &weights);
                self.moves.push(MoveActivations { first, second, logit });
            }
        }
    }

    #[inline(always)]
    fn finish(
        &self,
        narrow: &impl WeightRows<NARROW>,
        first: &[f32; NARROW],
        weights: &[f32; WIDE],
    ) -> ([f32; SECOND], Logit) {
        let mut second = [0.0; SECOND];
        second.copy_from_slice(&narrow.row(SECOND_BIAS_ROW).borrow()[..SECOND]);
        for (neuron, sum) in second.iter_mut().enumerate() {
            *sum += dot(first, narrow.row(FIRST_SECOND_ROW + neuron).borrow());
        }
        let second = activated(second);
        let logit = Logit {
            middle: dot(&second, narrow.row(OUTPUT_ROWS[0]).borrow())
                + dot(&self.wide[..FIRST_RISING], weights),
            rise: dot(&second, narrow.row(OUTPUT_ROWS[1]).borrow())
                + dot(&self.wide[FIRST_RISING..], &weights[FIRST_RISING..]),
        };
        (second, logit)
    }
}

#[inline(always)]
fn activated<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = crate::nnue::head::float::clip(*sum, 0.0, LARGEST_ACTIVATION);
    }
    sums
}
