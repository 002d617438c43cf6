//! Runs another engine and trusts nothing that it says.

mod engine;
mod info;
mod process;
mod table;

pub use engine::{Engine, EngineError, ExternalEngine, Reply};
pub use info::Info;
pub use table::{ExternalCell, ExternalTable};
