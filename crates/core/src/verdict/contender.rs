use shakmaty::Move;

use crate::Centipawns;
use crate::record::MoveRecord;

/// A move with its value and its line.
pub struct Contender<'a> {
    pub row: &'a MoveRecord,
    pub value: Centipawns,
    pub line: Vec<Move>,
}

impl<'a> Contender<'a> {
    /// A move as the table sees it.
    pub fn of(row: &'a MoveRecord) -> Self {
        Self { row, value: row.value(), line: row.line() }
    }
}
