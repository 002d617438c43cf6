//! The narrow rows, which add up to a move's own neurons. White is to move.

use super::family::{Family, families};
use super::position_rows::last_capture;
use super::products::PRODUCTS;
use super::scene::{EVEN, EXCHANGES, GAINS, STATES, Scene, log_step, outcome};
use super::{RECENT_MOVES, Situation};
use crate::board::attacks;
use crate::types::Color::{Black, White};
use crate::types::PieceKind::{Bishop, King, Pawn, Queen, Rook};
use crate::types::{Bitboard, Move, PieceKind, Square};

/// The squares of a piece before and after its move.
pub const ENDS: usize = 2;
pub const OFFSETS: usize = 15 * 15;
/// A square that is within two steps of another has one of this many offsets from it.
const NEAR_OFFSETS: usize = 5 * 5;
/// Distances are counted in king moves.
pub const DISTANCES: usize = 8;

// Most start with the end and the kind of the piece that moves.
families! { 0 => END_ROWS;
    SQUARE [ENDS, 6, 64],
    /// These rows also count how many pieces of each side attack the square.
    STANDING [ENDS, 6, STATES, 3, 3],
    MOBILITY [ENDS, 6, 12],
    /// The squares next to the enemy king that it attacks.
    PRESSURE [ENDS, 6, 4],
    ATTACKS [ENDS, 6, 12, STATES],
    ATTACKED_BY [ENDS, 6, 12],
    /// A slider's target and the piece behind it: pins, skewers and batteries.
    X_RAY [ENDS, 3, 12, 12],
    NEIGHBOUR [ENDS, 6, NEAR_OFFSETS, 12],
    /// Each side's pawns on its file and ahead on the next files, and its rank.
    PAWNS [ENDS, 6, 16, 4],
    KING_OFFSET [2, 6, OFFSETS],
    KING_DISTANCE [6, DISTANCES, DISTANCES],
    /// These rows give the distance from each recent move's target, and whether the square is that move's
    /// origin.
    RECENT_DISTANCE [ENDS, RECENT_MOVES, 6, DISTANCES, 2],
    /// Whether it attacks the piece that moved last, and whether that attacks it; and its state.
    LAST_MOVER [ENDS, 6, 4, STATES],
}

families! { END_ROWS => pub MOVE_ROWS;
    SPECIAL [16],
    STEP [6, OFFSETS],
    /// These rows give the move's victim, if any, and the class of the exchange.
    EXCHANGE [6, 6, EXCHANGES],
    /// Whether on the square of the last move, and whether that move captured.
    RECAPTURE [6, 2, 2, 3],
    /// Whether it is discovered, whether it loses material, and how many replies there are.
    CHECK [6, 2, 2, 5],
    NEW_TARGET [6, 6, 64],
    /// Another piece's state before and after.
    CHANGE [12, STATES, STATES],
    /// What the opponent could win before and after, and whether by taking this piece.
    RISK [GAINS, GAINS, 2],
    /// What we could win before and after.
    THREAT [GAINS, GAINS, 2],
    /// How far its value is behind the best: for a quiet move, a capture or a check.
    SHORTFALL [3, 28],
    PLACE [16],
    /// These rows are weighted by how the move changes each of the evaluation network's products.
    PRODUCT [PRODUCTS],
}

pub const FIRST_PRODUCT_ROW: usize = PRODUCT.first;

/// Adds the rows that are the same for every move of a piece.
#[inline(always)]
pub fn of_origin(situation: &Situation, scene: &Scene, square: Square, rows: &mut Vec<u16>) {
    let kind = of_end(situation, scene, 0, square, rows) as usize;
    let [friend, enemy] =
        [White, Black].map(|color| scene.board.king(color).distance(square).into());
    rows.push(KING_DISTANCE.row([kind, friend, enemy]));
}

#[inline(always)]
pub fn of_move(
    situation: &Situation,
    [before, after]: [&Scene; 2],
    chess_move: Move,
    exchange: usize,
    rows: &mut Vec<u16>,
) {
    let board = &after.board;
    let from = chess_move.from();
    let to = chess_move.landing();
    let standing = of_end(situation, after, 1, to, rows);
    let kind = before.board.mover(chess_move).kind() as usize;
    let loses = exchange < EVEN;
    let victim = before.board.victim(chess_move).unwrap_or(King) as usize;
    rows.extend([
        SPECIAL.row([chess_move.kind().bits().into()]),
        STEP.row([kind, offset(from, to, 7)]),
        EXCHANGE.row([kind, victim, exchange]),
        KING_OFFSET.row([0, kind, offset(before.board.king(White), to, 7)]),
        KING_OFFSET.row([1, kind, offset(board.king(Black), to, 7)]),
        RISK.row([before.threat, after.gain, loses.into()]),
        THREAT.row([before.gain, after.threat, chess_move.is_capture().into()]),
    ]);
    if chess_move.is_capture() {
        let takes_last = situation.recent.first().is_some_and(|&(_, last)| last == to);
        let follows_capture = last_capture(situation).is_some();
        rows.push(RECAPTURE.row([
            kind,
            takes_last.into(),
            follows_capture.into(),
            outcome(exchange),
        ]));
    }
    let reach = reach(standing, to, board.occupied());
    if board.in_check() {
        let is_discovered = !reach.contains(board.king(Black));
        let replies = board.legal_moves();
        rows.push(CHECK.row([kind, is_discovered.into(), loses.into(), replies.len()]));
    }
    for target in reach & board.side(Black) {
        rows.push(NEW_TARGET.row([kind, after.piece(target) / 2, target.index()]));
    }
    for other in before.changed(after) & !to.bit() {
        rows.push(CHANGE.row([after.piece(other), before.state(other), after.state(other)]));
    }
}

/// Of a move whose value is `shortfall` behind the best, with so many moves ahead of it.
#[inline(always)]
pub fn of_value(chess_move: Move, checks: bool, shortfall: i32, place: usize) -> [u16; 2] {
    let class = if checks { 2 } else { chess_move.is_capture().into() };
    [SHORTFALL.row([class, log_step(shortfall)]), PLACE.row([place])]
}

/// Adds the rows that relate the piece on `square` to the others, and returns its kind.
#[inline(always)]
fn of_end(
    situation: &Situation,
    scene: &Scene,
    end: usize,
    square: Square,
    rows: &mut Vec<u16>,
) -> PieceKind {
    let board = &scene.board;
    let occupied = scene.board.occupied();
    let piece_kind = PieceKind::ALL[scene.piece(square) / 2];
    let state = scene.state(square);
    let kind = piece_kind as usize;
    let reach = reach(piece_kind, square, occupied);
    let attackers = board.attackers(square, occupied);
    let count = |squares: Bitboard| squares.count() as usize;
    let [friends, enemies] = [White, Black].map(|color| count(attackers & board.side(color)));
    let theirs = &scene.control[Black as usize];
    let unsafe_squares = theirs.by_cheaper(piece_kind) | theirs.once & !scene.control[0].twice;
    rows.extend([
        SQUARE.row([end, kind, square.index()]),
        STANDING.row([end, kind, state, friends, enemies]),
        MOBILITY.row([end, kind, count(reach & !board.side(White) & !unsafe_squares)]),
        PRESSURE.row([end, kind, count(reach & attacks::king(board.king(Black)))]),
        PAWNS.row([end, kind, pawns_around(scene, square), (square.rank() / 2).into()]),
    ]);
    for target in reach & occupied {
        rows.push(ATTACKS.row([end, kind, scene.piece(target), scene.state(target)]));
        if matches!(piece_kind, Bishop | Rook | Queen) {
            let through = attacks::of_piece(piece_kind, square, occupied & !target.bit());
            for behind in through & !reach & board.side(Black) {
                let slider = kind - Bishop as usize;
                rows.push(X_RAY.row([end, slider, scene.piece(target), scene.piece(behind)]));
            }
        }
    }
    for attacker in attackers {
        rows.push(ATTACKED_BY.row([end, kind, scene.piece(attacker)]));
    }
    let near = attacks::of_all(King, attacks::king(square), occupied) & !square.bit();
    for other in near & occupied {
        rows.push(NEIGHBOUR.row([end, kind, offset(square, other, 2), scene.piece(other)]));
    }
    for (age, &(from, to)) in situation.recent.iter().enumerate() {
        let distance = to.distance(square).into();
        let is_left = from == square;
        rows.push(RECENT_DISTANCE.row([end, age, kind, distance, is_left.into()]));
    }
    if let Some(&(_, last)) = situation.recent.first() {
        let contact = usize::from(reach.contains(last)) + 2 * usize::from(attackers.contains(last));
        rows.push(LAST_MOVER.row([end, kind, contact, state]));
    }
    piece_kind
}

#[inline(always)]
pub fn reach(kind: PieceKind, square: Square, occupied: Bitboard) -> Bitboard {
    if kind == Pawn {
        attacks::pawn(White, square)
    } else {
        attacks::of_piece(kind, square, occupied)
    }
}

/// Four bits, which tell open files, outposts, and passed or isolated pawns.
#[inline(always)]
fn pawns_around(Scene { board, .. }: &Scene, square: Square) -> usize {
    let file = Bitboard(Bitboard::FILE_A.0 << square.file());
    let beside = (file & !Bitboard::FILE_A).shifted(-1) | (file & !Bitboard::FILE_H).shifted(1);
    let ahead = Bitboard(!0xFF << (8 * square.rank()));
    let ours = board.pieces(White, Pawn) & !square.bit();
    let theirs = board.pieces(Black, Pawn);
    let facts =
        [ours & file, ours & beside & !ahead, theirs & file & ahead, theirs & beside & ahead];
    facts.into_iter().fold(0, |bits, pawns| 2 * bits + usize::from(pawns.any()))
}

/// Numbers the offset between two squares that are within `radius` of each other.
#[inline(always)]
pub fn offset(from: Square, to: Square, radius: u8) -> usize {
    let ranks = radius + to.rank() - from.rank();
    let files = radius + to.file() - from.file();
    usize::from(ranks * (2 * radius + 1) + files)
}
