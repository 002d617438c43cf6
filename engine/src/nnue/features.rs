//! What the network sees. Search and trainer share these definitions.

use crate::types::{Color, Piece, Square};

/// Twelve pieces on 64 squares.
pub const PIECE_SQUARES: usize = 768;
pub const OUTPUT_BUCKETS: usize = 8;

/// Which set of input weights each king square uses: files a to d of each rank, own back rank first.
pub type KingBuckets = [u8; 32];

pub fn king_bucket_count(buckets: &KingBuckets) -> usize {
    1 + usize::from(buckets.iter().copied().max().unwrap_or(0))
}

/// The output layer for a position with so many pieces, kings included.
#[inline(always)]
pub fn output_bucket(pieces: u32) -> usize {
    ((pieces as usize - 1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// One side's view: it plays up the board, mirrored so that its king is on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    square_mask: u8,
    bucket: u8,
}

impl View {
    #[inline(always)]
    pub fn new(buckets: &KingBuckets, color: Color, king: Square) -> Self {
        let square_mask = (56 * color as u8) ^ if king.file() > 3 { 7 } else { 0 };
        let seen = Square::new(king.index() as u8 ^ square_mask);
        Self {
            color,
            square_mask,
            bucket: buckets[usize::from(seen.rank() * 4 + (seen.file() & 3))],
        }
    }

    /// The input that a piece on a square switches on.
    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        let seen_piece = piece as usize ^ self.color as usize;
        let seen_square = square.index() ^ usize::from(self.square_mask);
        usize::from(self.bucket) * PIECE_SQUARES + seen_piece * 64 + seen_square
    }

    /// A number below four times the bucket count that tells views apart.
    #[inline(always)]
    pub(super) fn id(self) -> usize {
        usize::from(self.bucket) * 4 + usize::from(self.square_mask & 1) * 2 + self.color as usize
    }
}
