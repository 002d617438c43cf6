//! Which puzzles are near a pupil's level.

use plydepth_input::prelude::*;
use shakmaty::Color;

use super::confirmation::Puzzle;
use crate::record::Pool;

/// A puzzle may be rated so much above the pupil, or so much below.
const REACH: f64 = 500.0;
/// A puzzle of this rating is worth anybody's time, since few puzzles are as hard as a master is strong.
const NEVER_TOO_EASY: f64 = 1500.0;

/// Returns the side whose move made the puzzle. If it is to punish that move, the solver is the other side.
pub fn pupil_side(puzzle: &Puzzle) -> Color {
    let solver = puzzle.record.mover();
    if puzzle.candidate.punished.is_some() { !solver } else { solver }
}

/// Whether a puzzle suits the player whose move made it. Any puzzle suits one who has no rating.
pub fn is_near_level(puzzle: &Puzzle) -> bool {
    let tags = &puzzle.record.context.tags;
    tags.rating(pupil_side(puzzle)).is_none_or(|rating| {
        let level: f64 = Pool::of(tags).usual_rating(rating.into()).into();
        ((level - REACH).min(NEVER_TOO_EASY)..=level + REACH).contains(&puzzle.puzzle_rating)
    })
}
