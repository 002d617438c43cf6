//! From a source to its records, on all threads; and the measures of tables from anywhere.

pub(crate) mod analyzer;
mod benchmark;
pub(crate) mod job;
mod judge;
mod long_csv;
pub(crate) mod measure;
mod perft;
pub(crate) mod table_file;
pub(crate) mod value_table;
pub(crate) mod worker;

pub use benchmark::{Benchmark, kernels};
pub use job::{analyze, analyze_items};
pub use measure::{MeasureOptions, Measured, measure};
pub use perft::perft;
pub(crate) use perft::perft_by_move;
pub use plydepth_core::record::Entry;
