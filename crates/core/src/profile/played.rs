use shakmaty::Color;

use crate::record::Record;
use crate::{Game, Tags};

/// One game of the player's.
pub struct PlayedGame {
    pub tags: Tags,
    pub side: Color,
    /// None if saved analysis lacks its start.
    pub game: Option<Game>,
    /// Of the player's own moves.
    pub records: Vec<Record>,
}
