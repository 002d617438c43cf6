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
//! # A file of games, on all cores
//!
//! ```
//! use plydepth::{Analyzer, Depth, Event, Format, Reader, Settings, Writer};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
//! let mut csv = Vec::new();
//! let mut writer = Writer::new(&mut csv, Format::Csv);
//! let mut analyzer = Analyzer::new(Settings::default().depth(Depth::new(4)?))?;
//! analyzer.run(Reader::open(["examples/opera.pgn"]), |event| {
//!     match event {
//!         Event::Record(record) => writer.write(&record)?,
//!         Event::Warning(warning) => eprintln!("{warning}"),
//!         _ => {}
//!     }
//!     Ok::<(), plydepth::Error>(())
//! })?;
//! assert_eq!(String::from_utf8(csv)?.lines().count(), 1 + 33);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A table as numbers, and the measures of any table
//!
//! ```
//! use plydepth::metrics::{Accumulator, Parameters};
//! use plydepth::{Analyzer, Depth, Position, Settings};
//!
//! let record = Analyzer::new(Settings::default().depth(Depth::new(5)?))?.position(&Position::default())?;
//! let rows: Vec<Vec<f64>> =
//!     record.moves.iter().map(|row| row.values.iter().map(|value| value.0.into()).collect()).collect();
//! assert_eq!(Accumulator::from_rows(&rows, &Parameters::default())?.measures(), record.measures);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # An extended book
//!
//! ```
//! use plydepth::{Book, Position};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/formats/book-1.book");
//! let known = Book::open(path)?.probe(&Position::default());
//! println!("{} has a bonus of {} from {} games", known[0].san, known[0].bonus, known[0].games);
//! assert!(known.iter().any(|known| known.san == "e4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Model`] forecasts what players of a rating do.

mod analyzer;
mod benchmark;
mod books;
mod character;
mod error;
mod method;
mod ordered;
mod outlook;
mod players;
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
pub use outlook::expected_score;
pub use players::{Forecast, Model, Pool};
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
    pub use plydepth_metrics::Character;
    pub use plydepth_uci as uci;

    pub use crate::analyzer::until_error;
    pub use crate::benchmark::Benchmark;
    pub use crate::books::{Audit, Choice, Refuted, choose, probe_table, search_afresh};
    pub use crate::ordered::map_in_order;
    pub use crate::outlook::{OUTLOOK_SCALE, expected_score_at, points_between};
    pub use crate::players::{FACT_NAMES, Forecasting, Origin};
    pub use crate::record::{MEASURE_NAMES, ShardMark, measure_values};
    pub use crate::render::{csv_row, game_json, position_table, printable, spreadsheet_text};
    pub use crate::saved::{Saved, refusal};
    pub use crate::source::Source;
    pub use crate::tables::{Measuring, Table, Tables};
    pub use crate::task::{Planner, Selection, Task, tasks};
}
