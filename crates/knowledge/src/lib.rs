//! Turns a database of experts' decisions into a bonus or a penalty for each option, after the
//! extended book of Campbell's "Knowledge Discovery in Deep Blue" (CACM 1999).
//!
//! The crate knows no chess. A situation is a 64-bit key and an option a 16-bit number. A
//! [`Builder`] collects episodes, [`Knowledge`] gives a [`Tally`] for each option of a situation,
//! and a [`Formula`] weighs those.
//!
//! ```
//! use plydepth_knowledge::{Builder, Decision, Episode, Formula};
//!
//! // Simulated repairs. Mechanics long met fault 7 by cleaning a valve, then began to replace it.
//! let (fault, clean, replace) = (7, 0, 1);
//! let mut builder = Builder::default();
//! for job in 0..400 {
//!     let (repair, year, cured) =
//!         if job < 300 { (clean, 2005.0, job % 2 == 0) } else { (replace, 2024.0, job % 5 > 0) };
//!     let episode = Episode::new(job).date(year).outcome(f64::from(cured));
//!     builder.add(episode, [Decision::new(fault, repair)]);
//! }
//! let tallies = builder.finish(None).tallies(fault);
//! let bonuses = Formula::default().bonuses(&tallies);
//! assert_eq!([tallies[0].count, tallies[1].count], [300, 100]);
//! assert!(bonuses[1] > bonuses[0]);
//! ```

mod builder;
mod episode;
#[cfg(feature = "files")]
mod file;
mod formula;
#[cfg(feature = "files")]
mod header;
mod knowledge;
mod settings;
mod tally;

pub use builder::Builder;
pub use episode::{Decision, Episode};
#[cfg(feature = "files")]
pub use file::Error;
pub use formula::{Factor, Formula};
pub use knowledge::Knowledge;
pub use tally::{Ageing, Tally};
