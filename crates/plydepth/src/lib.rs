#![doc = include_str!("../README.md")]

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
