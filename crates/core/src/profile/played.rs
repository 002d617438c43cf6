use shakmaty::Color;

use crate::record::Record;
use crate::{Game, Tags};

/// One game of the player's.
pub struct PlayedGame {
    pub tags: Tags,
    pub side: Color,
    /// The moves are missing if saved analysis lacks the game's start.
    pub game: Option<Game>,
    /// The records of the player's own moves.
    pub records: Vec<Record>,
}
