//! The arithmetic of a dense layer, in single precision. Every sum has a fixed order, so a compiler may use
//! vector instructions without changing a bit.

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
    for half in [16, 8, 4, 2, 1] {
        for lane in 0..half {
            terms[lane] += terms[lane + half];
        }
    }
    terms[0]
}
