//! The efficiently updated network. nets/README.md describes its shapes.
//!
//! A position's [`features`] choose rows of weights, whose sums are the accumulators. The [`head`]
//! turns the accumulators into a value.

mod accumulators;
mod any_head;
mod evaluator;
pub mod features;
mod format;
pub mod head;
pub mod kernel;
mod network;
mod response;
mod weights;

pub use accumulators::sum_rows;
pub use evaluator::Evaluator;
pub use format::{NetworkError, RowBits, STOCKFISH_NETWORK_FILE};
pub use kernel::ACTIVATION_ONE;
pub use network::Network;
pub use response::OutputSlopes;
pub use weights::{MAX_OUTPUT_WEIGHT, MAX_WIDTH, Psqt, Weights};
