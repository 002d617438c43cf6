//! Measures how hard a chess decision is.
//!
//! An [`Analyzer`] searches every legal move at every depth and turns that table into a [`Record`]
//! with Biswas and Regan's measures. The same input gives the same records at any thread count and
//! on any CPU.
//!
//! ```
//! use plydepth::{Analyzer, Depth, Position, Settings};
//!
//! let position = Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - -")?;
//! let record = Analyzer::new(Settings::default().depth(Depth::new(6)?))?.position(&position)?;
//! assert_eq!(record.moves[0].san, "Ra8#");
//! assert_eq!(record.moves[0].values.len(), 6);
//! println!("difficulty {:?}", record.measures.map(|measures| measures.difficulty));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Analyzer::run`] does whole files on all cores, and [`metrics`] measures tables from anywhere.

mod analyzer;
mod benchmark;
mod books;
mod character;
mod error;
mod forecast;
mod method;
mod ordered;
mod outlook;
mod record;
mod render;
mod repeats;
mod saved;
mod settings;
mod source;
mod tables;
mod task;

pub use analyzer::{Analyzer, Event};
pub use error::Error;
pub use forecast::Forecast;
pub use outlook::expected_score;
pub use plydepth_book::{Book, BookError, BookMove, Factors};
pub use plydepth_engine::{Centipawns, Depth, DepthError, Ply};
pub use plydepth_input::{
    Game, InputError, Item, Language, Position, PositionError, Reader, Tags, Warning,
};
pub use plydepth_metrics as metrics;
pub use plydepth_uci::client::{EngineError, ExternalEngine};
pub use record::{BookMark, MoveRecord, Record};
pub use render::{Format, Writer};
pub use repeats::{Repeats, Spread};
pub use settings::Settings;

/// Shared with plydepth's other crates. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use plydepth_book as book;
    pub use plydepth_engine as engine;
    pub use plydepth_input as input;
    pub use plydepth_knowledge as knowledge;
    pub use plydepth_uci as uci;

    pub use crate::analyzer::until_error;
    pub use crate::benchmark::Benchmark;
    pub use crate::books::{Audit, Choice, Refuted, choose, probe_table, search_afresh};
    pub use crate::character::Character;
    pub use crate::ordered::map_in_order;
    pub use crate::outlook::{OUTLOOK_SCALE, expected_score_at};
    pub use crate::record::{MEASURE_NAMES, ShardMark, measure_values};
    pub use crate::render::{game_json, position_table, printable};
    pub use crate::saved::Saved;
    pub use crate::source::Source;
    pub use crate::tables::measure_tables;
    pub use crate::task::{Planner, Selection, Task, tasks};
}
