//! Verdicts on moves, with their reasons.
//!
//! ```
//! use plydepth::review::{Grade, Verdict};
//! use plydepth::{Analyzer, Depth, Event, Reader, Settings};
//!
//! let game = Reader::from_bytes("example", "1. f3 e5 2. g4 *".as_bytes())?;
//! let mut last = None;
//! Analyzer::new(Settings::default().depth(Depth::new(4)?))?.run(game, |event| {
//!     if let Event::Record(record) = event {
//!         last = Verdict::of(&record);
//!     }
//!     Ok::<(), plydepth::Error>(())
//! })?;
//! let verdict = last.unwrap();
//! assert_eq!(verdict.grade, Grade::Blunder);
//! assert!(verdict.explanation.contains("allows mate in 1: 2...Qh4#"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod confirmation;
mod explanation;
pub(crate) mod fault;
pub(crate) mod material;
pub(crate) mod practical;
pub(crate) mod summary;
pub(crate) mod verdict;

pub use confirmation::{Confirmation, Variation};
pub use fault::Fault;
pub use practical::Practical;
pub use verdict::{Grade, Verdict};
