//! Books of openings: the extended book, mined from games, and Polyglot's.

pub(crate) mod advice;
mod audit;
mod best_move;
mod build;
mod polyglot;

pub use advice::Books;
pub use audit::{AuditOptions, Refuted, audit};
pub use best_move::{BestMove, PlayOptions, best_move};
pub use build::{BuildOptions, build, merge};
pub use plydepth_core::book::AUTOMATIC_BONUS;
pub use polyglot::{OpeningBook, WeightedMove};
