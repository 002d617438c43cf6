//! The arithmetic of a dense layer, in single precision. Every sum has a fixed order, so a compiler may use
//! vector instructions without changing a bit.

use std::hint::black_box;

/// Adds `factor` × `values` to `sums`.
#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], factor: f32, values: &[f32; N]) {
    for lane in 0..N {
        sums[lane] += factor * values[lane];
    }
}

/// Returns the dot product over the length of the shorter slice, which must be a multiple of 32.
#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    const LANES: usize = 32;
    let mut terms = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            terms[lane] += left[lane] * right[lane];
        }
    }
    let sixteen: [f32; 16] = black_box(halved(terms));
    let four: [f32; 4] = halved::<8, 4>(halved(sixteen));
    // The compiler would shape all the work above after the last sums, and use vectors of only two lanes.
    let four = black_box(four);
    (four[0] + four[2]) + (four[1] + four[3])
}

/// Adds the second half of the terms to the first.
#[inline(always)]
fn halved<const N: usize, const HALF: usize>(terms: [f32; N]) -> [f32; HALF] {
    let mut sums = [0.0; HALF];
    for lane in 0..HALF {
        sums[lane] = terms[lane] + terms[HALF + lane];
    }
    sums
}
