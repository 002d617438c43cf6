//! AVX2 and AVX-512.
//!
//! A product's second factor is not clipped from below: a negative product becomes 0 as it is packed
//! into a byte.

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics")]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{ACTIVATION_ONE, Block, Kernel, LANES};

/// A token, made only where all of `$feature` are detected, and the function that enables them.
macro_rules! token {
    ($name:ident, $enter:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        $(#[target_feature(enable = $feature)])+
        #[inline(never)]
        fn $enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
    };
}

token!(Avx2, enter_avx2, "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");
token!(
    Avx512,
    enter_avx512,
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512vnni",
    "bmi1",
    "bmi2",
    "lzcnt",
    "popcnt"
);

impl Kernel for Avx2 {
    const BLOCKS_IN_REGISTERS: usize = 4;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only if the CPU has every feature that the function enables.
        unsafe { enter_avx2(work) }
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        let left: [__m256i; 2] = cast(left);
        let right: [__m256i; 2] = cast(right);
        // SAFETY: `self` proves AVX2.
        cast(unsafe { [_mm256_add_epi16(left[0], right[0]), _mm256_add_epi16(left[1], right[1])] })
    }

    #[inline(always)]
    fn subtract(self, left: Block, right: Block) -> Block {
        let left: [__m256i; 2] = cast(left);
        let right: [__m256i; 2] = cast(right);
        // SAFETY: `self` proves AVX2.
        cast(unsafe { [_mm256_sub_epi16(left[0], right[0]), _mm256_sub_epi16(left[1], right[1])] })
    }

    #[inline(always)]
    fn dot(self, left: Block, right: Block) -> i32 {
        let left: [__m256i; 2] = cast(left);
        let right: [__m256i; 2] = cast(right);
        // SAFETY: `self` proves AVX2.
        let sums: [i32; 8] = cast(unsafe {
            _mm256_add_epi32(
                _mm256_madd_epi16(left[0], right[0]),
                _mm256_madd_epi16(left[1], right[1]),
            )
        });
        sums.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        let [low, high]: [__m128i; 2] = cast(*bytes);
        // SAFETY: `self` proves AVX2.
        cast(unsafe { [_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high)] })
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2]) -> Block {
        let mut left: [__m256i; 4] = cast(*left);
        let right: [__m256i; 4] = cast(*right);
        // SAFETY: `self` proves AVX2.
        cast(unsafe {
            let zero = _mm256_setzero_si256();
            let one = _mm256_set1_epi16(ACTIVATION_ONE);
            for (left, right) in left.iter_mut().zip(right) {
                *left = _mm256_mulhi_epi16(
                    _mm256_slli_epi16::<7>(_mm256_min_epi16(_mm256_max_epi16(*left, zero), one)),
                    _mm256_min_epi16(right, one),
                );
            }
            [_mm256_packus_epi16(left[0], left[2]), _mm256_packus_epi16(left[1], left[3])]
        })
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Block, inputs: Block, weights: Block) -> Block {
        let [mut sums, inputs, weights]: [[__m256i; 2]; 3] = cast([sums, inputs, weights]);
        for half in 0..2 {
            // SAFETY: `self` proves AVX2.
            sums[half] = unsafe {
                let pairs = _mm256_maddubs_epi16(inputs[half], weights[half]);
                _mm256_add_epi32(sums[half], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
            };
        }
        cast(sums)
    }

    #[inline(always)]
    fn nonzero_longs(self, block: Block) -> u16 {
        let [low, high]: [__m256i; 2] = cast(block);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let low = _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(low, zero)));
            let high = _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(high, zero)));
            (low | high << 8) as u16
        }
    }

    #[inline(always)]
    fn multiply_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        let values: [__m256; 2] = cast(values);
        let sums: [__m256; 2] = cast(sums);
        // SAFETY: `self` proves FMA.
        cast(unsafe {
            let factor = _mm256_set1_ps(factor);
            [
                _mm256_fmadd_ps(factor, values[0], sums[0]),
                _mm256_fmadd_ps(factor, values[1], sums[1]),
            ]
        })
    }

    #[inline(always)]
    fn scale_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        let values: [__m256; 2] = cast(values);
        let sums: [__m256; 2] = cast(sums);
        // SAFETY: `self` proves AVX2.
        cast(unsafe {
            let factor = _mm256_set1_ps(factor);
            [
                _mm256_add_ps(sums[0], _mm256_mul_ps(factor, values[0])),
                _mm256_add_ps(sums[1], _mm256_mul_ps(factor, values[1])),
            ]
        })
    }
}

impl Kernel for Avx512 {
    const BLOCKS_IN_REGISTERS: usize = 16;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only if the CPU has every feature that the function enables.
        unsafe { enter_avx512(work) }
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        // SAFETY: `self` proves AVX-512 BW.
        cast(unsafe { _mm512_add_epi16(cast(left), cast(right)) })
    }

    #[inline(always)]
    fn subtract(self, left: Block, right: Block) -> Block {
        // SAFETY: `self` proves AVX-512 BW.
        cast(unsafe { _mm512_sub_epi16(cast(left), cast(right)) })
    }

    #[inline(always)]
    fn dot(self, left: Block, right: Block) -> i32 {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe { _mm512_reduce_add_epi32(_mm512_madd_epi16(cast(left), cast(right))) }
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        // SAFETY: `self` proves AVX-512 BW.
        cast(unsafe { _mm512_cvtepi8_epi16(cast(*bytes)) })
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2]) -> Block {
        let mut left: [__m512i; 2] = cast(*left);
        let right: [__m512i; 2] = cast(*right);
        // SAFETY: `self` proves AVX-512 F and BW.
        cast(unsafe {
            let zero = _mm512_setzero_si512();
            let one = _mm512_set1_epi16(ACTIVATION_ONE);
            for (left, right) in left.iter_mut().zip(right) {
                *left = _mm512_mulhi_epi16(
                    _mm512_slli_epi16::<7>(_mm512_min_epi16(_mm512_max_epi16(*left, zero), one)),
                    _mm512_min_epi16(right, one),
                );
            }
            _mm512_packus_epi16(left[0], left[1])
        })
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Block, inputs: Block, weights: Block) -> Block {
        // SAFETY: `self` proves AVX-512 VNNI.
        cast(unsafe { _mm512_dpbusd_epi32(cast(sums), cast(inputs), cast(weights)) })
    }

    #[inline(always)]
    fn nonzero_longs(self, block: Block) -> u16 {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_test_epi32_mask(cast(block), cast(block)) }
    }

    #[inline(always)]
    fn multiply_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        // SAFETY: `self` proves AVX-512 F.
        cast(unsafe { _mm512_fmadd_ps(_mm512_set1_ps(factor), cast(values), cast(sums)) })
    }

    #[inline(always)]
    fn scale_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        // SAFETY: `self` proves AVX-512 F.
        cast(unsafe {
            _mm512_add_ps(cast(sums), _mm512_mul_ps(_mm512_set1_ps(factor), cast(values)))
        })
    }
}
