//! Positions and moves as Polyglot numbers them. Both kinds of book use these.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position, Role, Square};

/// Polyglot counts an en passant square whenever a pawn stands beside it, even a pinned one.
const EN_PASSANT: EnPassantMode = EnPassantMode::PseudoLegal;

pub fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EN_PASSANT).0
}

/// Plays a move, and gives the new key from the old.
pub fn play(position: &mut Chess, old_key: u64, chess_move: Move) -> u64 {
    let updated = position.update_zobrist_hash(Zobrist64(old_key), chess_move, EN_PASSANT);
    position.play_unchecked(chess_move);
    updated.map_or_else(|| key(position), |key| key.0)
}

/// Castling is king takes rook, as it is in shakmaty.
pub fn move_code(chess_move: Move) -> u16 {
    let promotion = chess_move.promotion().map_or(0, |role| role as u16 - Role::Pawn as u16);
    promotion << 12 | (chess_move.from().unwrap_or(Square::A1) as u16) << 6 | chess_move.to() as u16
}

/// Each item with its move. One that is illegal belongs to another position with the same key.
pub fn with_moves<T>(position: &Chess, items: Vec<T>, code: impl Fn(&T) -> u16) -> Vec<(Move, T)> {
    if items.is_empty() {
        return Vec::new();
    }
    let legal = position.legal_moves();
    let decoded = |item: T| {
        let chess_move = legal.iter().find(|&&chess_move| move_code(chess_move) == code(&item))?;
        Some((*chess_move, item))
    };
    items.into_iter().filter_map(decoded).collect()
}
