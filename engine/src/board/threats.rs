//! What the opponent attacks, and where a check can be given: the facts that order quiet moves.

use super::{Board, attacks};
use crate::types::Bitboard;
use crate::types::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};

#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// Every square that the opponent attacks.
    pub all: Bitboard,
    /// For each kind of piece, the squares where a cheaper one attacks it.
    pub by_cheaper: [Bitboard; 6],
}

impl Board {
    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats {
        let (them, occupied) = (!self.turn, self.occupied());
        let pawns = attacks::all_pawns(them, self.pieces(them, Pawn));
        let [knights, bishops, rooks, queens] = [
            attacks::of_all(Knight, self.pieces(them, Knight), occupied),
            attacks::of_all(Bishop, self.pieces(them, Bishop), occupied),
            attacks::of_all(Rook, self.pieces(them, Rook), occupied),
            attacks::of_all(Queen, self.pieces(them, Queen), occupied),
        ];
        let minors = pawns | knights | bishops;
        let rooks = minors | rooks;
        let all = rooks | queens | attacks::king(self.king(them));
        Threats { all, by_cheaper: [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY] }
    }

    /// Whether the side to move has a piece that a cheaper one attacks.
    #[inline(always)]
    pub(crate) fn is_threatened(&self, threats: &Threats) -> bool {
        let exposed = |kind| self.all(kind) & threats.by_cheaper[kind as usize];
        ((exposed(Knight) | exposed(Bishop) | exposed(Rook) | exposed(Queen))
            & self.side(self.turn))
        .any()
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
