//! WebAssembly's 128-bit vectors. A module cannot test for them, and every current browser has them.

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics")]
use std::arch::wasm32::*;

use bytemuck::cast;

use super::{ACTIVATION_ONE, Block, Kernel, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

#[target_feature(enable = "simd128")]
#[inline(never)]
fn enter_simd128<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(always)]
fn vectors(block: Block) -> [v128; 4] {
    cast(block)
}

impl Kernel for Simd128 {
    const BLOCKS_IN_REGISTERS: usize = 2;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        enter_simd128(work)
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        let mut sums = vectors(left);
        for (sum, term) in sums.iter_mut().zip(vectors(right)) {
            *sum = i16x8_add(*sum, term);
        }
        cast(sums)
    }

    #[inline(always)]
    fn subtract(self, left: Block, right: Block) -> Block {
        let mut sums = vectors(left);
        for (sum, term) in sums.iter_mut().zip(vectors(right)) {
            *sum = i16x8_sub(*sum, term);
        }
        cast(sums)
    }

    #[inline(always)]
    fn dot(self, left: Block, right: Block) -> i32 {
        let mut sums = i32x4_splat(0);
        for (left, right) in vectors(left).into_iter().zip(vectors(right)) {
            sums = i32x4_add(sums, i32x4_dot_i16x8(left, right));
        }
        cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        let [first, second]: [v128; 2] = cast(*bytes);
        cast([
            i16x8_extend_low_i8x16(first),
            i16x8_extend_high_i8x16(first),
            i16x8_extend_low_i8x16(second),
            i16x8_extend_high_i8x16(second),
        ])
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2]) -> Block {
        let mut left: [v128; 8] = cast(*left);
        let right: [v128; 8] = cast(*right);
        let zero = i16x8_splat(0);
        let one = i16x8_splat(ACTIVATION_ONE);
        for (left, right) in left.iter_mut().zip(right) {
            let product = i16x8_mul(
                i16x8_min(i16x8_max(*left, zero), one),
                i16x8_min(i16x8_max(right, zero), one),
            );
            *left = u16x8_shr(product, 9);
        }
        let mut bytes = [zero; 4];
        for (part, bytes) in bytes.iter_mut().enumerate() {
            *bytes = u8x16_narrow_i16x8(left[part], left[4 + part]);
        }
        cast(bytes)
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Block, inputs: Block, weights: Block) -> Block {
        let mut sums = vectors(sums);
        for ((sum, inputs), weights) in sums.iter_mut().zip(vectors(inputs)).zip(vectors(weights)) {
            // Taking the low and the high bytes apart needs no shuffle.
            let low_weights = i16x8_shr(i16x8_shl(weights, 8), 8);
            let low = i32x4_dot_i16x8(v128_and(inputs, i16x8_splat(0xFF)), low_weights);
            let high = i32x4_dot_i16x8(u16x8_shr(inputs, 8), i16x8_shr(weights, 8));
            *sum = i32x4_add(*sum, i32x4_add(low, high));
        }
        cast(sums)
    }

    #[inline(always)]
    fn nonzero_longs(self, block: Block) -> u16 {
        // Narrowing with saturation keeps a positive number positive.
        let longs = vectors(block);
        let low = i16x8_narrow_i32x4(longs[0], longs[1]);
        let high = i16x8_narrow_i32x4(longs[2], longs[3]);
        i8x16_bitmask(i8x16_gt(i8x16_narrow_i16x8(low, high), i8x16_splat(0)))
    }
}
