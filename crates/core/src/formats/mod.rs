//! Saved analysis as it is stored. The stored types are separate from the records that the stages use, and
//! an old version is converted once, as it is read.

mod analysis;
mod analysis_parts;
mod analysis_v1;

pub use analysis::{FORMAT_VERSION, check_version, json_fault};
