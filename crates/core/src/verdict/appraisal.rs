//! What a review says of each legal move. It agrees with the verdict on the move played.

use shakmaty::Move;

use super::grade::Grade;
use super::values::points_between;
use crate::Centipawns;
use crate::record::{Confirmation, MoveRecord, Record};

/// One move by the deepest search that knows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// Its value for the side to move.
    pub value: Centipawns,
    /// The points of winning chances that it gives away.
    pub points_lost: f64,
    /// Whether it is no error.
    pub is_sound: bool,
    /// The move and the replies that are expected.
    pub line: Vec<Move>,
}

impl Appraisal {
    /// Appraises one of a record's moves.
    pub fn of(record: &Record, row: &MoveRecord) -> Self {
        let Some(Confirmation { played, rival }) = &record.confirmation else {
            return Self::new(record.moves[0].value(), row.value(), row.line());
        };
        let best = played.value.max(rival.value);
        let searched = [played, rival]
            .into_iter()
            .find(|variation| variation.line.first() == Some(&row.chess_move));
        if let Some(variation) = searched {
            return Self::new(best, variation.value, variation.line.clone());
        }
        // Any other move trails the rival by as much as it trails the best of its kind in the table.
        let others =
            record.moves.iter().filter(|other| played.line.first() != Some(&other.chess_move));
        let in_table = others.map(MoveRecord::value).max().unwrap_or(rival.value);
        let has_mate = [rival.value, in_table, row.value()]
            .iter()
            .any(|value| value.mate_in_moves().is_some());
        let shift = if has_mate { 0 } else { rival.value.0 - in_table.0 };
        Self::new(best, Centipawns(row.value().0 + shift).min(rival.value), row.line())
    }

    fn new(best: Centipawns, value: Centipawns, line: Vec<Move>) -> Self {
        let is_sound = Grade::of_error(best, value).is_none();
        Self { value, points_lost: points_between(best, value), is_sound, line }
    }
}
