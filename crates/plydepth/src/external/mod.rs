//! Runs another engine over UCI, and checks all that it says.

mod client;
mod info;
mod process;
mod program;
mod source;
mod table;

pub use client::{Client, Reply};
pub use program::ExternalEngine;
pub use source::{ExternalSource, failure_at};
pub use table::Ranking;
