//! The efficiently updated network: (768 × king buckets → N) × 2 → 1, squared clipped `ReLU`.

mod evaluator;
pub mod features;
mod format;
pub mod kernel;
mod network;

pub use evaluator::Evaluator;
pub use format::NetworkError;
pub use network::{ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONE, Weights};
