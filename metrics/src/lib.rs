//! Biswas and Regan's measures of a decision, from a table of options by depths of thought.
//!
//! The crate knows no chess. Values are in hundredths of a unit (centipawns, in chess) and higher is
//! better. Results are the same bits on every CPU and in any order of the options.
//!
//! ```
//! use plydepth_metrics::{Accumulator, Parameters};
//!
//! // The first option looks bad until depth 3; the second is a trap.
//! let rows = [[-80.0, -70.0, 90.0], [120.0, 130.0, -150.0]];
//! let table = Accumulator::from_rows(&rows, &Parameters::default())?;
//! assert!(table.swings()[0] > 0.0 && table.swings()[1] < 0.0);
//! assert!(table.measures().is_some_and(|measures| measures.difficulty > 1.0));
//! # Ok::<(), plydepth_metrics::Error>(())
//! ```

mod accumulator;
pub mod choice;
mod columns;
mod error;
mod measures;
pub mod mistakes;
mod network;
mod parameters;
pub mod regression;
pub mod scoring;
pub mod statistics;
mod steady;
mod swing_kind;

pub use accumulator::Accumulator;
pub use error::Error;
pub use measures::Measures;
pub use parameters::{DepthWeights, Parameters};
pub use swing_kind::SwingKind;
