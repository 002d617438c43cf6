use crate::{Game, Position, Tags, Warning};

/// What a [`Reader`](crate::Reader) finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// A game of a PGN file.
    Game(Game),
    /// A line of a FEN, EPD or CSV list, with its operations or other columns.
    Position(Position, Tags),
    /// A fault that reading goes on from.
    Warning(Warning),
}
