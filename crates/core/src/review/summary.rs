//! How one player did in one game.

use serde::Serialize;

use super::position::PositionReview;
use crate::verdict::Grade;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// These count the hard finds, the inaccuracies, the mistakes and the blunders.
    pub marks: [usize; 4],
    pub all: Accuracy,
    pub easy: Accuracy,
    pub hard: Accuracy,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Accuracy {
    /// Forced moves are not counted.
    pub moves: u32,
    pub accurate: u32,
    pub points_lost: f64,
}

impl Summary {
    pub fn of<'a>(positions: impl Iterator<Item = &'a PositionReview<'a>>) -> Self {
        let mut marks = [0; 4];
        let [mut all, mut easy, mut hard] = <[Accuracy; 3]>::default();
        for review in positions {
            let Some(verdict) =
                review.verdict.as_ref().filter(|verdict| verdict.grade != Grade::Forced)
            else {
                continue;
            };
            let counted = [Grade::Excellent, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
            if let Some(place) =
                counted.iter().position(|&grade| grade == verdict.grade.max(Grade::Excellent))
            {
                marks[place] += 1;
            }
            for accuracy in [&mut all, if review.is_hard { &mut hard } else { &mut easy }] {
                accuracy.moves += 1;
                accuracy.accurate += u32::from(!verdict.grade.is_error());
                accuracy.points_lost += verdict.points_lost;
            }
        }
        Self { marks, all, easy, hard }
    }
}
