use super::Board;
use crate::types::Move;

/// A piece and its target square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// A power of two above the 768 real pairs, so that a mask replaces the bounds check.
    pub const COUNT: usize = 1024;
    /// This stands for a null move, or for the move before the root.
    pub const NONE: Self = Self(768);

    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        Self(board.mover(chess_move) as u16 * 64 + chess_move.to().index() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}
