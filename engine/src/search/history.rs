//! Which moves have been good: on their own, as captures, and after the moves before them.

use bytemuck::{Zeroable, zeroed_box};

use super::parameters::{
    HISTORY_BONUS_LIMIT, HISTORY_BONUS_OFFSET, HISTORY_BONUS_PER_DEPTH, HISTORY_JITTER,
    HISTORY_LIMIT,
};
use crate::board::Board;
use crate::types::{Bitboard, Move};

/// A piece and its target square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival(u16);

/// A power of two above the 768 real arrivals, so that a mask replaces the bounds check.
const ARRIVALS: usize = 1024;

impl Arrival {
    /// Before the root, or a null move.
    pub const NONE: Self = Self(768);

    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        Self(board.mover(chess_move) as u16 * 64 + chess_move.to().index() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % ARRIVALS
    }
}

/// What a quiet move's history depends on besides the move.
#[derive(Clone, Copy)]
pub struct Context {
    pub attacked: Bitboard,
    /// The moves one and two plies back.
    pub earlier: [Arrival; 2],
}

#[derive(Clone, Copy, Zeroable)]
struct Tables {
    /// By side, path, and whether each end of the path is attacked.
    quiet: [[[i16; 4]; 4096]; 2],
    /// By arrival and victim.
    noisy: [[i16; 8]; ARRIVALS],
    /// Which rows of `continuation` have been written, since clearing them all would take longer
    /// than a shallow search.
    written: [bool; ARRIVALS],
}

pub struct History {
    tables: Box<Tables>,
    continuation: Box<[[i16; ARRIVALS]; ARRIVALS]>,
}

#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_PER_DEPTH * depth + HISTORY_BONUS_OFFSET).min(HISTORY_BONUS_LIMIT)
}

/// Moves `entry` by `bonus`, and the less the nearer it already is to the limit on that side.
#[inline(always)]
pub fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}

#[inline(always)]
fn exposure(attacked: Bitboard, chess_move: Move) -> usize {
    usize::from(attacked.contains(chess_move.from())) * 2
        + usize::from(attacked.contains(chess_move.to()))
}

#[inline(always)]
fn victim_index(board: &Board, chess_move: Move) -> usize {
    board.victim(chess_move).map_or(7, |kind| kind as usize)
}

impl History {
    pub fn new() -> Self {
        Self { tables: zeroed_box(), continuation: zeroed_box() }
    }

    pub fn clear(&mut self) {
        for (row, _) in
            self.continuation.iter_mut().zip(self.tables.written).filter(|(_, written)| *written)
        {
            row.fill(0);
        }
        bytemuck::write_zeroes(&mut *self.tables);
    }

    /// Gives each quiet move a small random history, which breaks ties in their order another way.
    pub fn jitter(&mut self, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for entry in self.tables.quiet.as_flattened_mut() {
            entry.fill(rng.i16(-HISTORY_JITTER..=HISTORY_JITTER));
        }
    }

    #[inline(always)]
    pub fn quiet(&self, board: &Board, context: Context, chess_move: Move) -> i32 {
        let arrival = Arrival::of(board, chess_move).index();
        let own = self.tables.quiet[board.turn() as usize][chess_move.path()];
        i32::from(own[exposure(context.attacked, chess_move)])
            + i32::from(self.continuation[context.earlier[0].index()][arrival])
            + i32::from(self.continuation[context.earlier[1].index()][arrival])
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, chess_move: Move) -> i32 {
        i32::from(
            self.tables.noisy[Arrival::of(board, chess_move).index()]
                [victim_index(board, chess_move)],
        )
    }

    #[inline(always)]
    pub fn reward(&mut self, board: &Board, context: Context, chess_move: Move, bonus: i32) {
        let arrival = Arrival::of(board, chess_move);
        if chess_move.is_noisy() {
            nudge(&mut self.tables.noisy[arrival.index()][victim_index(board, chess_move)], bonus);
        } else {
            self.reward_path(board.turn() as usize, context.attacked, chess_move, bonus);
            self.reward_continuation(context.earlier, arrival, bonus);
        }
    }

    #[inline(always)]
    pub fn reward_path(&mut self, side: usize, attacked: Bitboard, chess_move: Move, bonus: i32) {
        nudge(
            &mut self.tables.quiet[side][chess_move.path()][exposure(attacked, chess_move)],
            bonus,
        );
    }

    #[inline(always)]
    fn reward_continuation(&mut self, earlier: [Arrival; 2], arrival: Arrival, bonus: i32) {
        for before in earlier {
            if before != Arrival::NONE {
                self.tables.written[before.index()] = true;
                nudge(&mut self.continuation[before.index()][arrival.index()], bonus);
            }
        }
    }
}
