//! The network's arithmetic for each instruction set, chosen at run time.
//!
//! A kernel is a token that proves its instructions exist. Code that is generic over [`Kernel`] and
//! inlined into [`Kernel::enter`] is compiled for those instructions, so the whole search, not just
//! the network, gets wide copies and bit counting from one portable binary. Every sum wraps, so its
//! order cannot matter and all kernels give the same integers.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

use super::layers::FIRST;

pub const LANES: usize = 32;

/// One cache line of an accumulator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

pub trait Kernel: Copy {
    const BLOCKS_IN_REGISTERS: usize = 8;

    /// Calls `work` in a function of its own that may use this kernel's instructions.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn add(self, left: Block, right: Block) -> Block;

    fn subtract(self, left: Block, right: Block) -> Block;

    fn dot(self, left: Block, right: Block) -> i32;

    /// Σ clip(neuron)² × weight.
    fn activate(self, accumulator: &[Block], weights: &[Block]) -> i32;

    fn widen(self, bytes: &[i8; LANES]) -> Block;

    /// Two blocks of clip(left) × clip(right) / 512, with the first in the low bytes.
    fn products(self, left: &[Block; 2], right: &[Block; 2], one: i16) -> Block;

    /// For each neuron, Σ input × weight. Inputs are bytes up to 127, and weights are as
    /// [`dense_layout`] leaves them.
    fn dense(self, inputs: &[Block], weights: &[Block]) -> [i32; FIRST];

    /// `sums` + `factor` × `values`, rounded twice, as any CPU can do quickly.
    fn scale_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16];

    /// The same, rounded once. For training.
    fn multiply_add(self, factor: f32, values: [f32; 16], sums: [f32; 16]) -> [f32; 16];

    /// Each neuron of the first half times its partner in the second, at its [`product_place`].
    #[inline(always)]
    fn multiply_halves(self, accumulator: &[Block], one: i16, products: &mut [Block]) {
        let (left, right) = accumulator.as_chunks().0.split_at(products.len());
        for ((product, left), right) in products.iter_mut().zip(left).zip(right) {
            *product = self.products(left, right, one);
        }
    }
}

/// Interleaving two blocks takes no shuffle, so the weights are reordered instead.
pub fn product_place(pair: usize) -> usize {
    pair / 64 * 64 + pair % 32 * 2 + pair / 32 % 2
}

/// From sixteen weights for each product to bytes, where a block holds four inputs of each neuron.
pub fn dense_layout(weights: &[i16]) -> Box<[Block]> {
    let mut blocks = vec![Block::default(); weights.len() / size_of::<Block>()];
    let bytes: &mut [[[i8; 4]; FIRST]] = bytemuck::cast_slice_mut(&mut blocks);
    for (index, &weight) in weights.iter().enumerate() {
        let place = product_place(index / FIRST);
        bytes[place / 4][index % FIRST][place % 4] = weight as i8;
    }
    blocks.into()
}

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl InstructionSet {
    /// Slowest first.
    pub fn available() -> Vec<Self> {
        let wider: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        [Self::Portable(Portable)].into_iter().chain(wider.into_iter().flatten()).collect()
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable(Portable))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

/// Evaluates `$work` with `$kernel` bound to the kernel of an [`InstructionSet`].
#[macro_export]
macro_rules! with_kernel {
    ($set:expr, |$kernel:ident| $work:expr) => {
        match $set {
            $crate::nnue::kernel::InstructionSet::Portable($kernel) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::nnue::kernel::InstructionSet::Avx2($kernel) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::nnue::kernel::InstructionSet::Avx512($kernel) => $work,
        }
    };
}
