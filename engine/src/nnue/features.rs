//! What the network sees. Search and trainer share these definitions.

use crate::types::{Color, Square};

/// Twelve pieces on 64 squares.
pub const PIECE_SQUARES: usize = 768;
/// Ten kinds of piece that can be attacked or defended, and an empty square next to the enemy king.
pub const TARGETS: usize = 11;
/// Twelve attackers, by target and square.
pub const THREATS: usize = 12 * TARGETS * 64;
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

/// Turns a feature as White sees it unmirrored into that of a [`View`]: six bits for the square, and
/// one for the colour.
#[inline(always)]
pub fn view_mask(color: Color, king: Square) -> u8 {
    (0b111_1000 * color as u8) ^ if king.file() > 3 { 7 } else { 0 }
}

/// One side's view: it plays up the board, mirrored so that its king is on files a to d.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    mask: u8,
    bucket: u8,
}

impl View {
    #[inline(always)]
    pub fn new(buckets: &KingBuckets, color: Color, king: Square) -> Self {
        let mask = view_mask(color, king);
        let seen = Square::new(king.index() as u8 ^ mask);
        Self { mask, bucket: buckets[usize::from(seen.rank() * 4 + (seen.file() & 3))] }
    }

    #[inline(always)]
    pub fn piece_row(self, feature: u16) -> usize {
        usize::from(self.bucket) * PIECE_SQUARES + self.threat_row(feature)
    }

    #[inline(always)]
    pub fn threat_row(self, feature: u16) -> usize {
        usize::from(feature ^ u16::from(self.mask))
    }

    /// A number below four times the bucket count that tells views apart.
    #[inline(always)]
    pub(super) fn id(self) -> usize {
        usize::from(self.bucket * 4 + (self.mask & 1) * 2 + (self.mask >> 6))
    }
}
