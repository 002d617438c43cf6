//! Products of matrices, and rounding. Each sum has a fixed order, so all CPUs give the same bits.
#![allow(clippy::needless_range_loop, reason = "indexed loops of fixed length stay in registers")]

use bytemuck::cast;
use plydepth_engine::nnue::kernel::Kernel;
use plydepth_optimise::dense::dot;

pub const COLUMNS: usize = 32;
/// Matrices are cut into parts of so many columns.
pub type Vector = [f32; COLUMNS];
/// The rows that a product works on at once, if the registers hold them.
pub const BAND: usize = 8;

/// Adding 1.5 × 2²³ leaves the nearest integer in the low bits, and unlike a cast becomes a vector
/// instruction.
#[inline(always)]
pub fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// `sums` + `factor` × `values`.
#[inline(always)]
pub fn multiply_add<K: Kernel>(kernel: K, factor: f32, values: Vector, sums: Vector) -> Vector {
    let [low, high] = cast(values);
    let [low_sums, high_sums] = cast(sums);
    cast([kernel.multiply_add(factor, low, low_sums), kernel.multiply_add(factor, high, high_sums)])
}

#[inline(always)]
pub fn sum_of_squares(vectors: &[Vector]) -> f32 {
    dot(vectors.as_flattened(), vectors.as_flattened())
}

/// Adds to each weight's gradient its input times its neuron's slope, for every sample. `inputs` has
/// one number for each row of `gradient`, sample after sample.
#[inline(always)]
pub fn add_outer_products<K: Kernel>(
    kernel: K,
    gradient: &mut [Vector],
    inputs: &[f32],
    slopes: &[Vector],
) {
    if K::BLOCKS_IN_REGISTERS >= 2 * BAND {
        outer_products_in_bands::<K, BAND>(kernel, gradient, inputs, slopes);
    } else {
        outer_products_in_bands::<K, 2>(kernel, gradient, inputs, slopes);
    }
}

#[inline(always)]
fn outer_products_in_bands<K: Kernel, const N: usize>(
    kernel: K,
    gradient: &mut [Vector],
    inputs: &[f32],
    slopes: &[Vector],
) {
    let bands = gradient.as_chunks_mut::<N>().0;
    let stride = bands.len();
    let inputs = inputs.as_chunks::<N>().0;
    for (number, band) in bands.iter_mut().enumerate() {
        let mut sums = *band;
        for (sample, &slopes) in slopes.iter().enumerate() {
            let inputs = &inputs[sample * stride + number];
            for row in 0..N {
                sums[row] = multiply_add(kernel, inputs[row], slopes, sums[row]);
            }
        }
        *band = sums;
    }
}

/// Finds each sample's slopes by a layer's inputs from those by its neurons. `transposed` has the
/// weights by part of the inputs, then by neuron. The samples are a multiple of [`BAND`].
#[inline(always)]
pub fn back_through<K: Kernel>(
    kernel: K,
    transposed: &[[Vector; COLUMNS]],
    slopes: &[Vector],
    by_inputs: &mut [Vector],
) {
    if K::BLOCKS_IN_REGISTERS >= 2 * BAND {
        back_in_bands::<K, BAND>(kernel, transposed, slopes, by_inputs);
    } else {
        back_in_bands::<K, 2>(kernel, transposed, slopes, by_inputs);
    }
}

#[inline(always)]
fn back_in_bands<K: Kernel, const N: usize>(
    kernel: K,
    transposed: &[[Vector; COLUMNS]],
    slopes: &[Vector],
    by_inputs: &mut [Vector],
) {
    for (part, weights) in transposed.iter().enumerate() {
        for (number, band) in slopes.as_chunks::<N>().0.iter().enumerate() {
            let mut sums = [[0.0; COLUMNS]; N];
            for neuron in 0..COLUMNS {
                for row in 0..N {
                    sums[row] = multiply_add(kernel, band[row][neuron], weights[neuron], sums[row]);
                }
            }
            for row in 0..N {
                by_inputs[(number * N + row) * transposed.len() + part] = sums[row];
            }
        }
    }
}

/// Turns weights by input and neuron into the order that [`back_through`] reads.
#[inline(always)]
pub fn transpose(weights: &[Vector], transposed: &mut [[Vector; COLUMNS]]) {
    for (from, to) in weights.as_chunks::<COLUMNS>().0.iter().zip(transposed) {
        for input in 0..COLUMNS {
            for neuron in 0..COLUMNS {
                to[neuron][input] = from[input][neuron];
            }
        }
    }
}

/// Moves all singular values of a matrix close to 1, by Newton and Schulz's iteration with the
/// coefficients of the Muon optimiser. The rows are a multiple of [`BAND`].
#[inline(always)]
pub fn orthogonalise<K: Kernel>(kernel: K, matrix: &mut [Vector]) {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let norm = sum_of_squares(matrix).sqrt() + 1e-20;
    matrix.as_flattened_mut().iter_mut().for_each(|number| *number /= norm);
    let mut next = vec![[0.0; COLUMNS]; matrix.len()];
    for _ in 0..5 {
        let mut gram = [[0.0; COLUMNS]; COLUMNS];
        add_outer_products(kernel, &mut gram, matrix.as_flattened(), matrix);
        let mut polynomial = [[0.0; COLUMNS]; COLUMNS];
        add_outer_products(kernel, &mut polynomial, gram.as_flattened(), &gram);
        for row in 0..COLUMNS {
            for column in 0..COLUMNS {
                polynomial[row][column] =
                    COEFFICIENTS[1] * gram[row][column] + COEFFICIENTS[2] * polynomial[row][column];
            }
            polynomial[row][row] += COEFFICIENTS[0];
        }
        back_through(kernel, &[polynomial], matrix, &mut next);
        matrix.copy_from_slice(&next);
    }
}
