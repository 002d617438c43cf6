//! How one player did in one game.

use plydepth_input::Glyph;
use plydepth_metrics::SwingKind;
use serde::Serialize;

use super::verdict::{SOUND, mark, points_lost};
use crate::Record;

/// A position is hard from this steady difficulty, which about half of masters' positions reach.
const HARD: f64 = 0.65;

/// Whether its steady difficulty is high, or its best move is a late find.
pub fn is_hard(record: &Record) -> bool {
    record.steady_difficulty.is_some_and(|difficulty| difficulty >= HARD)
        || record.moves.first().and_then(|best| record.swing_kind(best))
            == Some(SwingKind::LateFind)
}

#[derive(Serialize)]
pub struct Summary {
    /// How many of each of !, ?!, ? and ??.
    marks: [usize; 4],
    all: Accuracy,
    easy: Accuracy,
    hard: Accuracy,
}

#[derive(Default, Serialize)]
struct Accuracy {
    /// Forced ones are left out.
    moves: u32,
    accurate: u32,
    points_lost: f64,
}

impl Summary {
    pub fn of<'a>(records: impl Iterator<Item = &'a Record>) -> Self {
        let (mut marks, [mut all, mut easy, mut hard]) = ([0; 4], <[Accuracy; 3]>::default());
        for record in records.filter(|record| record.moves.len() > 1) {
            let Some(lost) = points_lost(record) else { continue };
            let suffix = mark(record).and_then(Glyph::suffix);
            if let Some(place) = ["!", "?!", "?", "??"].iter().position(|&own| Some(own) == suffix)
            {
                marks[place] += 1;
            }
            for accuracy in [&mut all, if is_hard(record) { &mut hard } else { &mut easy }] {
                accuracy.moves += 1;
                accuracy.accurate += u32::from(lost < SOUND);
                accuracy.points_lost += lost;
            }
        }
        Self { marks, all, easy, hard }
    }
}
