//! From positions to records: the search, its table and the measures.

pub(crate) mod analyzer;
mod benchmark;
pub(crate) mod entry;
pub(crate) mod expected_score;
mod growing_table;
pub(crate) mod job;
pub(crate) mod judge;
mod long_csv;
pub(crate) mod measure;
pub(crate) mod method;
mod migration;
mod openings;
mod perft;
pub(crate) mod record;
mod remeasure;
mod repeats;
pub(crate) mod saved;
pub(crate) mod searcher;
pub(crate) mod settings;
pub(crate) mod table_file;
pub(crate) mod task;
pub(crate) mod value_table;

pub use benchmark::{Benchmark, kernels};
pub use entry::Entry;
pub use job::analyze;
pub use measure::{MeasureOptions, Measured, measure};
pub use perft::perft;
pub(crate) use perft::perft_by_move;
