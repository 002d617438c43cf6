//! Plain loops of fixed length, which compilers turn into SSE2 or NEON.

use super::{Block, FIRST, Kernel, LANES};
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
    fn dot(self, left: Block, right: Block) -> i32 {
        let terms = left.0.into_iter().zip(right.0);
        terms
            .fold(0, |sum: i32, (left, right)| sum.wrapping_add(i32::from(left) * i32::from(right)))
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

    #[inline(always)]
    fn widen(self, bytes: &[i8; LANES]) -> Block {
        Block(std::array::from_fn(|lane| bytes[lane].into()))
    }

    #[inline(always)]
    fn products(self, left: &[Block; 2], right: &[Block; 2], one: i16) -> Block {
        let clip = |neuron: i16| neuron.max(0).min(one) as u16;
        Block(std::array::from_fn(|lane| {
            let product = |half: usize| (clip(left[half].0[lane]) * clip(right[half].0[lane])) >> 9;
            i16::from_ne_bytes([product(0) as u8, product(1) as u8])
        }))
    }

    #[inline(always)]
    fn dense(self, inputs: &[Block], weights: &[Block]) -> [i32; FIRST] {
        let inputs: &[[u8; 4]] = bytemuck::cast_slice(inputs);
        let mut sums = [0; FIRST];
        for (inputs, weights) in
            inputs.iter().zip(bytemuck::cast_slice::<_, [[i8; 4]; FIRST]>(weights))
        {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let term = |place: usize| i16::from(inputs[place]) * i16::from(weights[place]);
                *sum += i32::from(term(0) + term(1)) + i32::from(term(2) + term(3));
            }
        }
        sums
    }

    #[inline(always)]
    fn multiply_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        std::array::from_fn(|lane| factor.mul_add(values[lane], sums[lane]))
    }

    #[inline(always)]
    fn scale_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16] {
        std::array::from_fn(|lane| sums[lane] + factor * values[lane])
    }
}
