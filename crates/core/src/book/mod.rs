//! The extended book in memory: what masters played in each position, and a bonus for each move.

mod builder;
mod coding;
mod extended;
mod identity;

pub use builder::{BookBuilder, of_games};
pub use coding::{key, with_moves};
pub use extended::{AUTOMATIC_BONUS, BookMove, ExtendedBook, Factors};
pub use identity::identity;
