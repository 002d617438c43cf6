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

pub const LANES: usize = 32;

/// One cache line of an accumulator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

pub trait Kernel: Copy {
    /// Calls `work` in a function of its own that may use this kernel's instructions.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn add(self, left: Block, right: Block) -> Block;

    fn subtract(self, left: Block, right: Block) -> Block;

    /// Σ clip(neuron)² × weight.
    fn activate(self, accumulator: &[Block], weights: &[Block]) -> i32;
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
