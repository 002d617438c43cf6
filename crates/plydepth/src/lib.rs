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
//! # Jobs
//!
//! Each command is one call. It takes a [`Source`] of games or saved analysis, [`Settings`] for the
//! search, its own options and a [`Monitor`], which hears of progress and can cancel it. It gives
//! data, which [`render`] turns into text and [`run::Output`] writes safely.
//!
//! ```
//! use plydepth::{Depth, Format, Monitor, Settings, Source, Writer, analysis};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
//! let games = Source::open(["examples/opera.pgn"])?;
//! let settings = Settings::default().depth(Depth::new(4)?);
//! let mut csv = Vec::new();
//! let mut writer = Writer::new(&mut csv, Format::Csv);
//! analysis::analyze(&games, &settings, &Monitor::default(), |entry| Ok(writer.write_entry(&entry)?))?;
//! writer.finish()?;
//! assert_eq!(String::from_utf8(csv)?.lines().count(), 1 + 33);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Jobs |
//! |---|---|
//! | [`analysis`] | records of positions; the measures of any tables |
//! | [`run`] | analysis and studies into files: resuming, shards, merging |
//! | [`players`] | fitting a model of players, and rating players with it |
//! | [`study`] | the paper's tables |
//! | [`review`] | the verdict on a move |
//! | [`profile`] | one player across many games |
//! | [`puzzles`] | exercises out of games |
//! | [`book`] | building, probing and auditing books; choosing a move |
//! | [`compare`] | cross-checks and matches with other engines |
//! | [`tune`] | tuning the network on masters' moves |
//! | [`uci`] | plydepth as an engine, and other engines as its tools |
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
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/book-1.book");
//! let known = Book::open(path)?.probe(&Position::default());
//! println!("{} has a bonus of {} from {} games", known[0].san, known[0].bonus, known[0].games);
//! assert!(known.iter().any(|known| known.san == "e4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Model`] forecasts what players of a rating do.

pub mod analysis;
pub mod book;
pub mod compare;
mod error;
mod monitor;
mod parallel;
pub mod players;
pub mod profile;
pub mod puzzles;
pub mod render;
pub mod review;
pub mod run;
mod source;
pub mod study;
pub mod tune;
pub mod uci;

pub use analysis::analyzer::{Analyzer, Event};
pub use analysis::expected_score::expected_score;
pub use analysis::judge::Judged;
pub use analysis::record::{BookMark, MoveRecord, Record, Repeats, Spread};
pub use analysis::settings::Settings;
pub use book::extended::{Book, BookMove, Factors};
pub use error::Error;
pub use monitor::{Monitor, Notice, Progress};
pub use players::conditions::Conditions;
pub use players::forecast::Forecast;
pub use players::model::Model;
pub use players::outcome::Outcome;
pub use players::pool::Pool;
pub use plydepth_engine::{Centipawns, Depth, DepthError, Ply};
pub use plydepth_input::{
    Counts, Date, Game, InputError, Item, Language, Plies, Position, PositionError, Reader,
    Selection, Side, Sides, Speed, Split, Tags, TimeControl, Warning,
};
pub use plydepth_knowledge::Error as BookError;
pub use plydepth_metrics as metrics;
pub use render::writer::{Format, Writer};
pub use source::Source;
pub use uci::client::{EngineError, ExternalEngine};
