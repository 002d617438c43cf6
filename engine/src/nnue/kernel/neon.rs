//! NEON with the dot product, which every Apple processor and every recent ARM server has.

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics")]
use std::arch::aarch64::*;

use bytemuck::cast;

use super::{ACTIVATION_ONE, Block, Kernel, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("dotprod").then_some(Self(()))
    }
}

#[target_feature(enable = "dotprod")]
#[inline(never)]
fn enter_neon<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Stable Rust has no intrinsic for this instruction.
#[target_feature(enable = "dotprod")]
#[inline]
fn signed_dot(mut sums: int32x4_t, left: int8x16_t, right: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction reads and writes only the registers that are named.
    unsafe {
        std::arch::asm!(
            "sdot {sums:v}.4s, {left:v}.16b, {right:v}.16b",
            sums = inout(vreg) sums,
            left = in(vreg) left,
            right = in(vreg) right,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl Kernel for Neon {
    const BLOCKS_IN_REGISTERS: usize = 4;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only if the CPU has the feature that the function enables.
        unsafe { enter_neon(work) }
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        let mut left: [int16x8_t; 4] = cast(left);
        let right: [int16x8_t; 4] = cast(right);
        for (left, right) in left.iter_mut().zip(right) {
            // SAFETY: `self` proves NEON.
            *left = unsafe { vaddq_s16(*left, right) };
        }
        cast(left)
    }

    #[inline(always)]
    fn subtract(self, left: Block, right: Block) -> Block {
        let mut left: [int16x8_t; 4] = cast(left);
        let right: [int16x8_t; 4] = cast(right);
        for (left, right) in left.iter_mut().zip(right) {
            // SAFETY: `self` proves NEON.
            *left = unsafe { vsubq_s16(*left, right) };
        }
        cast(left)
    }

    #[inline(always)]
    fn dot(self, left: Block, right: Block) -> i32 {
        let left: [int16x8_t; 4] = cast(left);
        let right: [int16x8_t; 4] = cast(right);
        // SAFETY: `self` proves NEON.
        unsafe {
            let mut low = vdupq_n_s32(0);
            let mut high = vdupq_n_s32(0);
            for (left, right) in left.into_iter().zip(right) {
                low = vmlal_s16(low, vget_low_s16(left), vget_low_s16(right));
                high = vmlal_high_s16(high, left, right);
            }
            vaddvq_s32(vaddq_s32(low, high))
        }
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        let [first, second]: [int8x16_t; 2] = cast(*bytes);
        // SAFETY: `self` proves NEON.
        cast(unsafe {
            [
                vmovl_s8(vget_low_s8(first)),
                vmovl_high_s8(first),
                vmovl_s8(vget_low_s8(second)),
                vmovl_high_s8(second),
            ]
        })
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2]) -> Block {
        // Narrowing with saturation is the clip.
        const _: () = assert!(ACTIVATION_ONE == u8::MAX as i16);
        let left: [int16x8_t; 8] = cast(*left);
        let right: [int16x8_t; 8] = cast(*right);
        let mut bytes: [uint8x16_t; 4] = cast(Block::default());
        for (part, bytes) in bytes.iter_mut().enumerate() {
            // SAFETY: `self` proves NEON.
            *bytes = unsafe {
                let first = vmull_u8(vqmovun_s16(left[part]), vqmovun_s16(right[part]));
                let second = vmull_u8(vqmovun_s16(left[4 + part]), vqmovun_s16(right[4 + part]));
                vshrq_n_u8::<1>(vuzp2q_u8(cast(first), cast(second)))
            };
        }
        cast(bytes)
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Block, inputs: Block, weights: Block) -> Block {
        let mut sums: [int32x4_t; 4] = cast(sums);
        let inputs: [int8x16_t; 4] = cast(inputs);
        let weights: [int8x16_t; 4] = cast(weights);
        for part in 0..4 {
            // SAFETY: `self` proves the dot product.
            sums[part] = unsafe { signed_dot(sums[part], inputs[part], weights[part]) };
        }
        cast(sums)
    }

    #[inline(always)]
    fn nonzero_longs(self, block: Block) -> u16 {
        let longs: [uint32x4_t; 4] = cast(block);
        let bits: [uint16x8_t; 2] = cast(std::array::from_fn::<u16, 16, _>(|lane| 1 << lane));
        // SAFETY: `self` proves NEON.
        unsafe {
            let low = vqmovn_high_u32(vqmovn_u32(longs[0]), longs[1]);
            let high = vqmovn_high_u32(vqmovn_u32(longs[2]), longs[3]);
            let low = vandq_u16(vtstq_u16(low, low), bits[0]);
            let high = vandq_u16(vtstq_u16(high, high), bits[1]);
            vaddvq_u16(vorrq_u16(low, high))
        }
    }
}
