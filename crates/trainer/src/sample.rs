//! A labelled position as it is stored on disk.

use bytemuck::{Pod, Zeroable};
use plydepth_engine::Board;
use plydepth_engine::types::{Bitboard, Color, Piece, Square};

/// A position seen by the side to move, who plays up the board, and its value for that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    occupied: [u8; 8],
    /// Four bits for each occupied square in order: the kind (pawn 0 … king 5), plus 8 for the opponent.
    pieces: [u8; 16],
    centipawns: [u8; 2],
}

impl Sample {
    /// Packs a position of at most 32 pieces with its value for the side to move.
    pub fn new(board: &Board, centipawns: i16) -> Self {
        let (us, occupied) = (board.turn(), board.occupied().0);
        let occupied = if us == Color::Black { occupied.swap_bytes() } else { occupied };
        let seen =
            Bitboard(occupied).into_iter().filter_map(|at| board.piece_on(at.relative_to(us)));
        let mut pieces = [0; 16];
        for (index, piece) in seen.enumerate() {
            let code = piece.kind() as u8 | (u8::from(piece.color() != us) << 3);
            pieces[index / 2] |= code << (index % 2 * 4);
        }
        Self { occupied: occupied.to_le_bytes(), pieces, centipawns: centipawns.to_le_bytes() }
    }

    pub fn piece_count(&self) -> u32 {
        u64::from_le_bytes(self.occupied).count_ones()
    }

    /// The label.
    pub fn centipawns(&self) -> i16 {
        i16::from_le_bytes(self.centipawns)
    }

    /// Every piece, from a1 to h8; the side to move is White.
    #[inline(always)]
    pub fn placements(&self) -> impl Iterator<Item = (Piece, Square)> {
        let mut occupied = u64::from_le_bytes(self.occupied);
        let mut codes = u128::from_le_bytes(self.pieces);
        std::iter::from_fn(move || {
            (occupied != 0).then(|| {
                let (square, code) = (occupied.trailing_zeros() as u8, codes as u8);
                occupied &= occupied - 1;
                codes >>= 4;
                (
                    Piece::ALL[usize::from((code & 7).min(5) * 2 + (code >> 3 & 1))],
                    Square::new(square),
                )
            })
        })
    }
}
