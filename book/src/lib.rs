//! Books of chess openings: the extended book, mined from games, and Polyglot's.
//!
//! Internal to plydepth, which re-exports what its users need.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

mod advice;
mod building;
mod coding;
mod extended;
mod polyglot;

pub use advice::{Advice, Books};
pub use building::{BookBuilder, DifferentLengths};
pub use coding::key;
pub use extended::{AUTOMATIC_BONUS, Book, BookMove, Factors};
pub use plydepth_knowledge::Error as BookError;
pub use polyglot::OpeningBook;
