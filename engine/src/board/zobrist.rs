//! The random numbers whose exclusive-or identifies a position.

use crate::types::{Piece, Square};

/// `SplitMix64`.
const fn random(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = random(index as u64 + 2);
        index += 1;
    }
    keys
};

pub const BLACK_TO_MOVE: u64 = random(1);

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece as usize][square.index()]
}

#[inline(always)]
pub fn castling(rook: Square) -> u64 {
    KEYS[CASTLING_ROW][rook.index()]
}

#[inline(always)]
pub fn en_passant(target: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][target.index()]
}
