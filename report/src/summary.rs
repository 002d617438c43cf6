//! How one player did in one game.

use plydepth::Record;
use plydepth::internal::Character;
use plydepth::internal::input::Glyph;
use serde::Serialize;

use crate::judgement::{SOUND, mark, points_lost};

/// A position is hard from this steady difficulty, which about half of masters' positions reach.
const HARD: f64 = 0.65;

/// Or if its best move looks bad at first.
pub fn is_hard(record: &Record) -> bool {
    record.steady_difficulty.is_some_and(|difficulty| difficulty >= HARD)
        || record.moves.first().and_then(|best| record.character(best)) == Some(Character::LateFind)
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
