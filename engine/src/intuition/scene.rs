//! What shows at a glance in a position: what is attacked, and what can be won.

use crate::board::{AttackMap, Board, MoveList};
use crate::types::{Bitboard, Color, Move, Square};

/// A piece is defended or not; and is safe, attacked, or attacked by a cheaper one.
pub const STATES: usize = 6;
/// Each class of exchange but the first starts at one of these values.
const EXCHANGE_EDGES: [i32; 9] = [-600, -350, -150, 0, 1, 150, 250, 450, 600];
pub const EXCHANGES: usize = EXCHANGE_EDGES.len() + 1;
pub const EVEN: usize = 4;
/// The classes of exchange from an even one up.
pub const GAINS: usize = EXCHANGES - EVEN;
/// Each class of gain is worth about this much to the value network.
pub const GAIN_VALUES: [i32; GAINS] = [0, 100, 250, 400, 550, 900];

pub struct Scene {
    pub board: Board,
    /// White's attacks come before Black's.
    pub control: [AttackMap; 2],
    /// The bits of each piece's state: defended, attacked, and attacked by a cheaper one.
    states: [Bitboard; 3],
    /// What the side to move can win, and what it is threatened with, each below [`GAINS`].
    pub gain: usize,
    pub threat: usize,
    /// The pieces of both sides that an exchange might win.
    pub in_danger: Bitboard,
}

impl Scene {
    #[inline(always)]
    pub fn new(board: Board) -> Self {
        let control = [AttackMap::of(&board, Color::White), AttackMap::of(&board, Color::Black)];
        let mut states = [Bitboard::EMPTY; 3];
        for color in Color::BOTH {
            let pieces = board.side(color);
            let theirs = &control[!color as usize];
            states[0] |= pieces & control[color as usize].once;
            states[1] |= pieces & theirs.once;
            states[2] |= theirs.threatened(&board, pieces);
        }
        let in_danger = states[2] | states[1] & (!states[0] | control[0].twice | control[1].twice);
        let friends = board.side(board.turn());
        let enemies = board.side(!board.turn());
        let gain = if (in_danger & enemies).any() { best_gain(&board) } else { 0 };
        let is_threatened = (in_danger & friends).any() && !board.in_check();
        let threat = if is_threatened { best_gain(&board.after_null_move()) } else { 0 };
        Self { board, control, states, gain, threat, in_danger }
    }

    #[inline(always)]
    pub fn state(&self, square: Square) -> usize {
        let is = |bit: usize| usize::from(self.states[bit].contains(square));
        is(0) + 2 * (is(1) + is(2))
    }

    /// Returns the pieces of both positions whose states differ.
    #[inline(always)]
    pub fn changed(&self, other: &Self) -> Bitboard {
        let differs = |bit: usize| self.states[bit] ^ other.states[bit];
        (differs(0) | differs(1) | differs(2)) & self.board.occupied() & other.board.occupied()
    }

    /// 12 for none.
    #[inline(always)]
    pub fn piece(&self, square: Square) -> usize {
        self.board.piece_on(square).map_or(12, |piece| piece as usize)
    }
}

/// Returns the class of what a move wins by static exchange.
#[inline(always)]
pub fn exchange(board: &Board, chess_move: Move) -> usize {
    EXCHANGE_EDGES.partition_point(|&edge| board.see_ge(chess_move, edge))
}

/// Whether a class of exchange loses, is even or wins.
#[inline(always)]
pub fn outcome(exchange: usize) -> usize {
    usize::from(exchange >= EVEN) + usize::from(exchange > EVEN)
}

#[inline(always)]
fn best_gain(board: &Board) -> usize {
    let mut moves = MoveList::new();
    let mut best = EVEN;
    board.noisy_moves(&mut moves);
    for chess_move in moves {
        while EXCHANGE_EDGES.get(best).is_some_and(|&edge| board.see_ge(chess_move, edge)) {
            best += 1;
        }
    }
    best - EVEN
}

/// Centipawns in steps that grow with them, four to each doubling: about 30 steps to a queen.
#[inline(always)]
pub fn log_step(centipawns: i32) -> usize {
    const START: u32 = 16;
    let shifted = START + centipawns.unsigned_abs();
    let doublings = shifted.ilog2();
    (4 * (doublings - START.ilog2()) + (shifted >> (doublings - 2)) % 4) as usize
}
