//! Which features a position has, and which of them another lacks.
//!
//! A threat is a kind of piece that attacks or defends a target on a square. It does not say where
//! the attacker stands, so twelve bitboards hold them all and a difference is a few bit operations.

use arrayvec::ArrayVec;

use super::features::TARGETS;
use crate::board::{Board, attacks};
use crate::types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::types::{Bitboard, Color, Piece, PieceKind, Square};

/// Twelve attackers on each of 38 pieces, and six on each square next to a king.
const MOST_THREATS: usize = 12 * 38 + 6 * 16;
const EMPTY: usize = 12;

/// The first feature of each attacker on each piece, or on an empty square.
static FIRST_THREAT: [[u16; 16]; 16] = {
    let (mut table, mut pair) = ([[0; 16]; 16], 0);
    while pair < 12 * 16 {
        let (attacker, occupant) = (pair / 16, pair % 16);
        let target = if occupant < 10 { occupant ^ (attacker & 1) } else { TARGETS - 1 };
        table[attacker][occupant] =
            (((attacker / 2 * TARGETS + target) * 2 + attacker % 2) * 64) as u16;
        pair += 1;
    }
    table
};

#[derive(Clone)]
pub struct Inputs {
    squares: [Option<Piece>; 64],
    kinds: [Bitboard; 6],
    colors: [Bitboard; 2],
    /// By attacker.
    targets: [Bitboard; 12],
}

/// As White sees them, unmirrored.
#[derive(Default)]
pub struct Features {
    pub pieces: ArrayVec<u16, 64>,
    pub threats: ArrayVec<u16, MOST_THREATS>,
}

impl Inputs {
    pub const NONE: Self = Self {
        squares: [None; 64],
        kinds: [Bitboard::EMPTY; 6],
        colors: [Bitboard::EMPTY; 2],
        targets: [Bitboard::EMPTY; 12],
    };

    /// Takes the pieces of `board`, and leaves the threats as they were.
    #[inline(always)]
    pub fn place(&mut self, board: &Board) {
        self.squares = *board.squares();
        self.kinds = PieceKind::ALL.map(|kind| board.all(kind));
        self.colors = Color::BOTH.map(|color| board.side(color));
    }

    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.kinds[piece.kind() as usize] |= square.bit();
        self.colors[piece.color() as usize] |= square.bit();
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, King).first()
    }

    #[inline(always)]
    fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.colors[color as usize] & self.kinds[kind as usize]
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub fn find_threats(&mut self) {
        self.find_threats_of(Color::White);
        self.find_threats_of(Color::Black);
    }

    #[inline(always)]
    fn find_threats_of(&mut self, color: Color) {
        let occupied = self.occupied();
        let matters = (occupied | attacks::king(self.king(!color))) & !self.kinds[King as usize];
        let attacked = [
            attacks::all_pawns(color, self.pieces(color, Pawn)),
            attacks::of_all(Knight, self.pieces(color, Knight), occupied),
            attacks::of_all(Bishop, self.pieces(color, Bishop), occupied),
            attacks::of_all(Rook, self.pieces(color, Rook), occupied),
            attacks::of_all(Queen, self.pieces(color, Queen), occupied),
            attacks::king(self.king(color)),
        ];
        for (kind, squares) in attacked.into_iter().enumerate() {
            self.targets[kind * 2 + color as usize] = squares & matters;
        }
    }

    /// Adds to `features` those that this position has and `other` has not.
    #[inline(always)]
    pub fn list_beyond(&self, other: &Self, features: &mut Features) {
        let occupant =
            |square: Square| self.squares[square.index()].map_or(EMPTY, |own| own as usize);
        let mut changed = self.colors[0] ^ other.colors[0];
        for (&own, &others) in self.kinds.iter().zip(&other.kinds) {
            changed |= own ^ others;
        }
        for square in changed & self.occupied() {
            features.pieces.push((occupant(square) * 64 + square.index()) as u16);
        }

        let (mut targets, mut attackers) = ([0; 16], 0_u32);
        for (attacker, squares) in targets[..12].iter_mut().enumerate() {
            *squares = (self.targets[attacker] & (changed | !other.targets[attacker])).0;
            attackers |= u32::from(*squares != 0) << attacker;
        }
        // One flat loop, since the end of each of twelve would be mispredicted.
        while attackers != 0 {
            let attacker = attackers.trailing_zeros() as usize % 16;
            let square = Bitboard(targets[attacker]).first();
            targets[attacker] &= targets[attacker] - 1;
            attackers &= attackers - u32::from(targets[attacker] == 0);
            features.threats.push(FIRST_THREAT[attacker][occupant(square)] + square.index() as u16);
        }
    }
}
