//! Plain loops of fixed length, which compilers turn into SSE2 or NEON.

use super::{Block, Kernel};
use crate::nnue::ACTIVATION_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        Block(std::array::from_fn(|lane| left.0[lane].wrapping_add(right.0[lane])))
    }

    #[inline(always)]
    fn subtract(self, left: Block, right: Block) -> Block {
        Block(std::array::from_fn(|lane| left.0[lane].wrapping_sub(right.0[lane])))
    }

    #[inline(always)]
    fn activate(self, accumulator: &[Block], weights: &[Block]) -> i32 {
        let (accumulator, weights): (&[i16], &[i16]) =
            (bytemuck::cast_slice(accumulator), bytemuck::cast_slice(weights));
        accumulator.iter().zip(weights).fold(0, |sum: i32, (&neuron, &weight)| {
            let clipped = neuron.clamp(0, ACTIVATION_ONE);
            sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        })
    }
}
