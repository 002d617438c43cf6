//! Kinds of mate.

use shakmaty::attacks::king_attacks;
use shakmaty::{Bitboard, Position as _, Role};

use super::line::Line;
use super::{Motif, Placed, Theme};

const BY_MOVES: [Theme; 5] =
    [Theme::MateIn1, Theme::MateIn2, Theme::MateIn3, Theme::MateIn4, Theme::MateIn5];

/// The themes that say that the attacker mates, and how soon.
pub fn lengths(line: &Line) -> impl Iterator<Item = Theme> {
    let last = line.moves.len().checked_sub(1).filter(|&last| last % 2 == 0 && line.mates(last));
    last.into_iter().flat_map(|last| [Theme::Mate, BY_MOVES[(last / 2).min(BY_MOVES.len() - 1)]])
}

/// The king, if this move mates it.
fn mated_king(line: &Line, ply: usize) -> Option<Placed> {
    Placed::king(line.after(ply), !line.attacker).filter(|_| line.mates(ply))
}

pub fn back_rank_mate(line: &Line, ply: usize) -> Option<Motif> {
    let board = line.after(ply);
    let king = mated_king(line, ply)?;
    let rank = Bitboard::from(king.color.backrank());
    let wall = king_attacks(king.square) & !rank;
    let is_walled_in = rank.contains(king.square)
        && wall.is_subset(board.by_color(king.color))
        && Placed::all(board, wall).all(|piece| piece.attackers(board).is_empty());
    let by = Placed::all(board, line.positions[ply + 1].checkers() & rank).next()?;
    is_walled_in.then(|| Motif { theme: Theme::BackRankMate, ply, by, targets: vec![king] })
}

pub fn smothered_mate(line: &Line, ply: usize) -> Option<Motif> {
    let king = mated_king(line, ply)?;
    let by = line.mover(ply).filter(|by| by.role == Role::Knight)?;
    let is_smothered = king_attacks(king.square).is_subset(line.after(ply).by_color(king.color));
    is_smothered.then(|| Motif { theme: Theme::SmotheredMate, ply, by, targets: vec![king] })
}
