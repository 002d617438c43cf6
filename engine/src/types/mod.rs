//! The small values that everything else is made of.

mod bitboard;
mod chess_move;
mod piece;
mod square;
mod units;

pub use bitboard::Bitboard;
pub use chess_move::{Move, MoveKind};
pub use piece::{Color, Piece, PieceKind};
pub use square::Square;
pub use units::{Centipawns, Depth, DepthError, Ply};
