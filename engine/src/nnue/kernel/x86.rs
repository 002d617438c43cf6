//! AVX2 and AVX-512.
//!
//! The square of an activation does not fit sixteen bits, but activation × weight does; one
//! multiply-add then brings in the second factor and widens the sum.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16,
    _mm256_min_epi16, _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_setzero_si256,
    _mm256_sub_epi16, _mm512_add_epi16, _mm512_add_epi32, _mm512_madd_epi16, _mm512_max_epi16,
    _mm512_min_epi16, _mm512_mullo_epi16, _mm512_reduce_add_epi32, _mm512_set1_epi16,
    _mm512_setzero_si512, _mm512_sub_epi16,
};

use bytemuck::{cast, cast_slice};

use super::{Block, Kernel};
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

token!(Avx2, enter_avx2, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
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
}

impl Kernel for Avx512 {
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
}
