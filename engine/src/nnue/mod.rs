//! The efficiently updated network: (768 × king buckets → N) × 2 → 1, squared clipped `ReLU`.

mod evaluator;
pub mod features;
mod format;
pub mod kernel;
mod network;
mod weights;

pub use evaluator::Evaluator;
pub use format::NetworkError;
pub use network::Network;
pub use weights::{ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, Weights};
