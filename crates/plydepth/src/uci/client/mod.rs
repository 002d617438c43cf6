//! Runs another engine, and checks all that it says.

mod engine;
mod error;
mod external;
mod info;
mod process;
mod table;

pub use engine::{Client, Reply};
pub use error::EngineError;
pub use external::ExternalEngine;
pub use table::Ranking;
