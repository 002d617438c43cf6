//! How one player did in one game.

use plydepth_input::Glyph;
use plydepth_metrics::mistakes::INACCURACY;
use serde::Serialize;

use super::verdict::{mark, points_lost};
use crate::Record;

/// A position is hard from this hazard, which about a fifth of those in online games reach.
const HARD: f64 = 0.15;

pub fn is_hard(record: &Record) -> bool {
    record.hazard.is_some_and(|hazard| hazard >= HARD)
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
                accuracy.accurate += u32::from(lost < INACCURACY);
                accuracy.points_lost += lost;
            }
        }
        Self { marks, all, easy, hard }
    }
}
