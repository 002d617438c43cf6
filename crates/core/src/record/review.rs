//! What the further searches of a review have found.

use shakmaty::Move;

use crate::{Centipawns, Depth};

/// What a deeper search makes of the move played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Confirmation {
    /// The move played.
    pub played: Variation,
    /// The best of all the others.
    pub rival: Variation,
}

/// A move's value, and the line behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The value for the side to move.
    pub value: Centipawns,
    /// The moves that the search expects, starting with this one.
    pub line: Vec<Move>,
    /// The depth that the search reached.
    pub depth: Depth,
}

/// The sound move after which the opponent is likeliest to make a mistake.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Practical {
    /// The move, in UCI notation.
    pub uci: String,
    /// The opponent's rating.
    pub opponent_rating: u16,
    /// The chance that the reply is a mistake or worse.
    pub chance_of_mistake: f64,
    /// The chance of a mistake after the best move.
    pub chance_after_best: f64,
    /// The likeliest such reply, in UCI notation.
    pub mistake: Option<String>,
}
