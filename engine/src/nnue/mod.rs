//! The efficiently updated network. nets/README.md describes its two shapes.

mod evaluator;
pub mod features;
mod format;
pub mod inputs;
pub mod kernel;
pub mod layers;
mod network;
mod weights;

pub use evaluator::{Evaluator, Response};
pub use format::NetworkError;
pub use network::Network;
pub use weights::{ACTIVATION_ONE, Head, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, PRODUCT_ONE, Weights};
