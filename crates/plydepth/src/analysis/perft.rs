use plydepth_engine::{Board, board};
use plydepth_input::prelude::*;

use crate::{Position, PositionError};

/// Each legal move in UCI notation, with the number of lines of `depth` plies that start with it.
/// A depth of 0 counts as 1. Unlike analysis, it takes a check that no move could have given.
///
/// # Errors
/// If the text is no FEN of a position.
pub fn perft(fen: &str, depth: u32) -> Result<impl Iterator<Item = (String, u64)>, PositionError> {
    Ok(perft_by_move(Position::from_fen_for_perft(fen)?, depth))
}

pub(crate) fn perft_by_move(position: Position, depth: u32) -> impl Iterator<Item = (String, u64)> {
    let root = Board::from(position.chess());
    root.legal_moves().into_iter().map(move |first| {
        (
            position.uci(root.export(first)),
            board::perft(&root.after(first), depth.saturating_sub(1)),
        )
    })
}
