//! What a move's value means to a player.

use plydepth_metrics::mistakes::winning_chances;

use crate::Centipawns;

pub fn points_between(better: Centipawns, worse: Centipawns) -> f64 {
    winning_chances(better.0.into()) - winning_chances(worse.0.into())
}

/// In how many moves the side to move mates, or with a `sign` of −1 is mated.
pub fn mate(value: Centipawns, sign: i32) -> Option<i32> {
    value.mate_in_moves().map(|moves| sign * moves).filter(|&moves| moves > 0)
}
