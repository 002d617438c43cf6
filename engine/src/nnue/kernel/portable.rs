//! Plain loops of fixed length, for processors that have no kernel of their own.

use bytemuck::cast;

use super::{ACTIVATION_ONE, Block, Kernel, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Kernel for Portable {
    const BLOCKS_IN_REGISTERS: usize = 2;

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
    fn dot(self, left: Block, right: Block) -> i32 {
        let terms = left.0.into_iter().zip(right.0);
        terms
            .fold(0, |sum: i32, (left, right)| sum.wrapping_add(i32::from(left) * i32::from(right)))
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        Block(std::array::from_fn(|lane| bytes[lane].into()))
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2]) -> Block {
        let clip = |neuron: i16| neuron.clamp(0, ACTIVATION_ONE) as u16;
        let mut bytes = [[[0_u8; 8]; 2]; 4];
        for half in 0..2 {
            for lane in 0..LANES {
                let product = clip(left[half].0[lane]) * clip(right[half].0[lane]);
                bytes[lane / 8][half][lane % 8] = (product >> 9) as u8;
            }
        }
        cast(bytes)
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Block, inputs: Block, weights: Block) -> Block {
        // Taking the low and the high bytes apart needs no shuffle, so this loop becomes vectors.
        let pairs: [i16; LANES] = std::array::from_fn(|lane| {
            let input = inputs.0[lane];
            let weight = weights.0[lane];
            (input & 0xFF) * (weight << 8 >> 8) + (input >> 8) * (weight >> 8)
        });
        let pairs: [i32; 16] = cast(pairs);
        sums.add_longs(cast(pairs.map(|two| (two << 16 >> 16) + (two >> 16))))
    }

    #[inline(always)]
    fn nonzero_longs(self, block: Block) -> u16 {
        let longs: [i32; 16] = cast(block);
        (0..16).fold(0, |mask, lane| mask | u16::from(longs[lane] != 0) << lane)
    }
}
