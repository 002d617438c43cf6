//! AVX2 and AVX-512.
//!
//! The square of an activation does not fit sixteen bits, but activation × weight does; one
//! multiply-add then brings in the second factor and widens the sum.

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics")]
use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice};

use super::{Block, FIRST, Kernel, LANES};
use crate::nnue::ACTIVATION_ONE;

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
token!(Avx512, enter_avx512, "avx512f", "avx512bw", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt");

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only if the CPU has every feature that the function enables.
        unsafe { enter_avx2(work) }
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        let (left, right): ([__m256i; 2], [__m256i; 2]) = (cast(left), cast(right));
        // SAFETY: `self` proves AVX2.
        cast(unsafe { [_mm256_add_epi16(left[0], right[0]), _mm256_add_epi16(left[1], right[1])] })
    }

    #[inline(always)]
    fn subtract(self, left: Block, right: Block) -> Block {
        let (left, right): ([__m256i; 2], [__m256i; 2]) = (cast(left), cast(right));
        // SAFETY: `self` proves AVX2.
        cast(unsafe { [_mm256_sub_epi16(left[0], right[0]), _mm256_sub_epi16(left[1], right[1])] })
    }

    #[inline(always)]
    fn dot(self, left: Block, right: Block) -> i32 {
        let (left, right): ([__m256i; 2], [__m256i; 2]) = (cast(left), cast(right));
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
    fn activate(self, accumulator: &[Block], weights: &[Block]) -> i32 {
        let (accumulator, weights): (&[__m256i], &[__m256i]) =
            (cast_slice(accumulator), cast_slice(weights));
        // SAFETY: `self` proves AVX2.
        let sums: [i32; 8] = cast(unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE));
            let mut sums = zero;
            for (&neuron, &weight) in accumulator.iter().zip(weights) {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(neuron, zero), one);
                let terms = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped);
                sums = _mm256_add_epi32(sums, terms);
            }
            sums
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
    fn products(self, left: &[Block; 2], right: &[Block; 2], one: i16) -> Block {
        let (mut left, right): ([__m256i; 4], [__m256i; 4]) = (cast(*left), cast(*right));
        // SAFETY: `self` proves AVX2.
        cast(unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(one));
            for (left, right) in left.iter_mut().zip(right) {
                *left = _mm256_srli_epi16::<9>(_mm256_mullo_epi16(
                    _mm256_min_epi16(_mm256_max_epi16(*left, zero), one),
                    _mm256_min_epi16(_mm256_max_epi16(right, zero), one),
                ));
            }
            [
                _mm256_or_si256(left[0], _mm256_slli_epi16::<8>(left[2])),
                _mm256_or_si256(left[1], _mm256_slli_epi16::<8>(left[3])),
            ]
        })
    }

    #[inline(always)]
    fn dense(self, inputs: &[Block], weights: &[Block]) -> [i32; FIRST] {
        let (inputs, weights): (&[i32], &[[__m256i; 2]]) =
            (cast_slice(inputs), cast_slice(weights));
        // SAFETY: `self` proves AVX2.
        cast(unsafe {
            let mut sums = [_mm256_setzero_si256(); 2];
            for (&four, weights) in inputs.iter().zip(weights) {
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), weights);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            sums
        })
    }

    #[inline(always)]
    fn multiply_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        let (values, sums): ([__m256; 2], [__m256; 2]) = (cast(values), cast(sums));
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
        let (values, sums): ([__m256; 2], [__m256; 2]) = (cast(values), cast(sums));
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
    const BLOCKS_IN_REGISTERS: usize = 32;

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
    fn activate(self, accumulator: &[Block], weights: &[Block]) -> i32 {
        let (accumulator, weights): (&[__m512i], &[__m512i]) =
            (cast_slice(accumulator), cast_slice(weights));
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe {
            let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVATION_ONE));
            let mut sums = zero;
            for (&neuron, &weight) in accumulator.iter().zip(weights) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(neuron, zero), one);
                let terms = _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped);
                sums = _mm512_add_epi32(sums, terms);
            }
            _mm512_reduce_add_epi32(sums)
        }
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        // SAFETY: `self` proves AVX-512 BW.
        cast(unsafe { _mm512_cvtepi8_epi16(cast(*bytes)) })
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2], one: i16) -> Block {
        let (mut left, right): ([__m512i; 2], [__m512i; 2]) = (cast(*left), cast(*right));
        // SAFETY: `self` proves AVX-512 F and BW.
        cast(unsafe {
            let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(one));
            for (left, right) in left.iter_mut().zip(right) {
                *left = _mm512_srli_epi16::<9>(_mm512_mullo_epi16(
                    _mm512_min_epi16(_mm512_max_epi16(*left, zero), one),
                    _mm512_min_epi16(_mm512_max_epi16(right, zero), one),
                ));
            }
            _mm512_or_si512(left[0], _mm512_slli_epi16::<8>(left[1]))
        })
    }

    #[inline(always)]
    fn dense(self, inputs: &[Block], weights: &[Block]) -> [i32; FIRST] {
        let (inputs, weights): (&[[i32; 4]], &[[__m512i; 4]]) =
            (cast_slice(inputs), cast_slice(weights));
        // SAFETY: `self` proves AVX-512 F and BW.
        cast(unsafe {
            let mut sums = [_mm512_setzero_si512(); 4];
            for (inputs, weights) in inputs.iter().zip(weights) {
                for ((sum, &four), &weights) in sums.iter_mut().zip(inputs).zip(weights) {
                    let pairs = _mm512_maddubs_epi16(_mm512_set1_epi32(four), weights);
                    *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
                }
            }
            _mm512_add_epi32(_mm512_add_epi32(sums[0], sums[1]), _mm512_add_epi32(sums[2], sums[3]))
        })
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
