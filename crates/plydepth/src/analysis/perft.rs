use plydepth_engine::{Board, board};
use plydepth_input::prelude::*;

use crate::{Monitor, Position, PositionError};

/// A count this deep takes some milliseconds, so it need not look out for a stop.
const UNBROKEN_DEPTH: u32 = 4;

/// Each legal move in UCI notation, with the number of lines of `depth` plies that start with it.
/// A depth of 0 counts as 1. Unlike analysis, it takes a check that no move could have given.
///
/// # Errors
/// If the text is no FEN of a position.
pub fn perft(fen: &str, depth: u32) -> Result<impl Iterator<Item = (String, u64)>, PositionError> {
    Ok(perft_by_move(Position::from_fen_for_perft(fen)?, depth, Monitor::default()))
}

/// It ends early if the monitor is cancelled.
pub(crate) fn perft_by_move(
    position: Position,
    depth: u32,
    monitor: Monitor,
) -> impl Iterator<Item = (String, u64)> {
    let root = Board::from(position.chess());
    root.legal_moves().into_iter().map_while(move |first| {
        let lines = count(&root.after(first), depth.saturating_sub(1), &monitor)?;
        Some((position.uci(root.export(first)), lines))
    })
}

fn count(board: &Board, depth: u32, monitor: &Monitor) -> Option<u64> {
    if depth <= UNBROKEN_DEPTH {
        return (!monitor.is_cancelled()).then(|| board::perft(board, depth));
    }
    board.legal_moves().iter().map(|&next| count(&board.after(next), depth - 1, monitor)).sum()
}
