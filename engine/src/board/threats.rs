//! What the opponent attacks, and where a check can be given: the facts that order quiet moves.

use super::{Board, attacks};
use crate::types::{Bitboard, PieceKind};

#[derive(Clone, Copy, Default)]
pub(crate) struct Threats {
    /// Every square that the opponent attacks.
    pub all: Bitboard,
    /// For each kind of piece, the squares where a cheaper one attacks it.
    pub by_cheaper: [Bitboard; 6],
}

impl Board {
    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats {
        let (them, occupied) = (!self.turn, self.occupied());
        let pawns = attacks::all_pawns(them, self.pieces(them, PieceKind::Pawn));
        let mut minors = pawns;
        for from in self.pieces(them, PieceKind::Knight) {
            minors |= attacks::knight(from);
        }
        for from in self.pieces(them, PieceKind::Bishop) {
            minors |= attacks::bishop(from, occupied);
        }
        let mut rooks = minors;
        for from in self.pieces(them, PieceKind::Rook) {
            rooks |= attacks::rook(from, occupied);
        }
        let mut all = rooks | attacks::king(self.king(them));
        for from in self.pieces(them, PieceKind::Queen) {
            all |= attacks::of_piece(PieceKind::Queen, from, occupied);
        }
        Threats { all, by_cheaper: [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY] }
    }

    /// For each kind of piece, the squares from which it would attack the opposing king.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [Bitboard; 6] {
        let (king, occupied) = (self.king(!self.turn), self.occupied());
        let (bishop, rook) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let pawn = attacks::pawn(!self.turn, king);
        [pawn, attacks::knight(king), bishop, rook, bishop | rook, Bitboard::EMPTY]
    }
}
