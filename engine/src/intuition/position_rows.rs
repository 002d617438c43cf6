//! The wide rows: those that add up to a position's neurons, and those that a move multiplies them by.

use super::family::{Family, families};
use super::products::PRODUCTS;
use super::scene::{GAINS, STATES, Scene, log_step, outcome};
use super::{RECENT_MOVES, Setting, Situation};
use crate::nnue::features::relations::Relations;
use crate::nnue::features::{Placement, square_threats};
use crate::types::{Move, Piece, PieceKind, Square};

families! { 0 => pub POSITION_ROWS;
    BIAS [1],
    SETTING [2, Setting::SPEEDS],
    PIECE [12, 64],
    /// Only a piece that is not simply defended has such a row.
    PIECE_STATE [12, 64, STATES],
    THREAT [square_threats::ROWS],
    COUNT [12, 9],
    CASTLING_ROOK [64],
    /// These rows say whether the side is in check, what it can win, and what is threatened.
    TENSION [2, GAINS, GAINS],
    VALUE [2, 24],
    /// How many of the last moves are known.
    MEMORY [RECENT_MOVES + 1],
    RECENT_ORIGIN [RECENT_MOVES, 64],
    RECENT_TARGET [RECENT_MOVES, 13, 64],
    LAST_CAPTURE [64],
    ERA [Setting::SITES, 2],
    /// These rows are weighted by the evaluation network's products.
    PRODUCT [PRODUCTS],
}

families! { POSITION_ROWS => pub WIDE_ROWS;
    ORIGIN [6, 64],
    /// A target has one row for a move without a capture, and one for a capture.
    TARGET [6, 2, 64],
    /// The piece's state, whether the exchange loses, is even or wins, and whether it checks.
    TACTICS [6, STATES, 3, 2],
}

pub const FIRST_PRODUCT_ROW: usize = PRODUCT.first;
pub const BIAS_ROW: usize = BIAS.first;

/// `value` is about that of the best move.
#[inline(always)]
pub fn of_position(situation: &Situation, scene: &Scene, value: i32, rows: &mut Vec<u16>) {
    const SIMPLY_DEFENDED: usize = 1;
    let Situation { board, recent, setting } = situation;
    rows.extend([
        BIAS.row([0]),
        SETTING.row([setting.is_online().into(), setting.speed.into()]),
        ERA.row([setting.site as usize, setting.is_early.into()]),
        TENSION.row([board.in_check().into(), scene.gain, scene.threat]),
        VALUE.row([(value < 0).into(), log_step(value)]),
        MEMORY.row([recent.len()]),
    ]);
    for square in board.occupied() {
        let piece = scene.piece(square);
        let state = scene.state(square);
        rows.push(PIECE.row([piece, square.index()]));
        if state != SIMPLY_DEFENDED {
            rows.push(PIECE_STATE.row([piece, square.index(), state]));
        }
    }
    let mut threats = Relations::default();
    square_threats::list_all(&Placement::of(board), &mut threats);
    rows.extend(threats.iter().map(|&threat| THREAT.row([threat as usize])));
    for piece in &Piece::ALL[..Piece::WhiteKing as usize] {
        let count = board.pieces(piece.color(), piece.kind()).count();
        rows.push(COUNT.row([*piece as usize, count as usize]));
    }
    rows.extend(board.castling().into_iter().map(|rook| CASTLING_ROOK.row([rook.index()])));
    for (age, &(from, to)) in recent.iter().enumerate() {
        rows.push(RECENT_ORIGIN.row([age, from.index()]));
        rows.push(RECENT_TARGET.row([age, scene.piece(to), to.index()]));
    }
    rows.extend(last_capture(situation).map(|square| LAST_CAPTURE.row([square.index()])));
}

/// Returns where the last move captured, which its squares and the fifty-move clock tell.
#[inline(always)]
pub fn last_capture(Situation { board, recent, .. }: &Situation) -> Option<Square> {
    let &(from, to) = recent.first()?;
    let may_be_pawn = board.all(PieceKind::Pawn).contains(to) || from.rank() == 1 && to.rank() == 0;
    (board.clock() == 0 && !(may_be_pawn && from.file() == to.file())).then_some(to)
}

#[inline(always)]
pub fn of_move(before: &Scene, chess_move: Move, exchange: usize, checks: bool) -> [u16; 3] {
    let kind = before.board.mover(chess_move).kind() as usize;
    let from = chess_move.from();
    [
        ORIGIN.row([kind, from.index()]),
        TARGET.row([kind, chess_move.is_capture().into(), chess_move.to().index()]),
        TACTICS.row([kind, before.state(from), outcome(exchange), checks.into()]),
    ]
}
