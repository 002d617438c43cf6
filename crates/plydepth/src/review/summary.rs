//! How one player did in one game.

use serde::Serialize;

use super::{Grade, Verdict};
use crate::Record;

/// A position is hard from this hazard, which about a quarter of those in online games reach.
const HARD: f64 = 0.15;

pub fn is_hard(record: &Record) -> bool {
    record.hazard.is_some_and(|hazard| hazard >= HARD)
}

#[derive(Serialize)]
pub struct Summary {
    /// How many of each of ! or !!, ?!, ? and ??.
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
    pub fn of<'a>(moves: impl Iterator<Item = (&'a Record, &'a Verdict)>) -> Self {
        let (mut marks, [mut all, mut easy, mut hard]) = ([0; 4], <[Accuracy; 3]>::default());
        for (record, verdict) in moves.filter(|(_, verdict)| verdict.grade != Grade::Forced) {
            let counted = [Grade::Excellent, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
            if let Some(place) =
                counted.iter().position(|&own| own == verdict.grade.max(Grade::Excellent))
            {
                marks[place] += 1;
            }
            for accuracy in [&mut all, if is_hard(record) { &mut hard } else { &mut easy }] {
                accuracy.moves += 1;
                accuracy.accurate += u32::from(!verdict.grade.is_error());
                accuracy.points_lost += verdict.points_lost;
            }
        }
        Self { marks, all, easy, hard }
    }
}
