//! Butterfly, capture and continuation history.

use bytemuck::{Zeroable, zeroed_box};

use super::parameters::{self as tuned, HISTORY_JITTER, HISTORY_LIMIT};
use crate::board::{Board, PieceTo};
use crate::types::{Bitboard, Move};

/// What a quiet move's history depends on besides the move.
#[derive(Clone, Copy)]
pub struct Context {
    pub attacked: Bitboard,
    /// The moves one and two plies back.
    pub earlier: [PieceTo; 2],
}

#[derive(Clone, Copy, Zeroable)]
struct Tables {
    /// Quiet moves are indexed by side, path, and whether each end of the path is attacked.
    quiet: [[[i16; 4]; 4096]; 2],
    /// Noisy moves are indexed by piece, target and victim.
    noisy: [[i16; 8]; PieceTo::COUNT],
    /// Which rows of `continuation` have been written, since clearing them all would take longer
    /// than a shallow search.
    written: [bool; PieceTo::COUNT],
}

pub struct History {
    tables: Box<Tables>,
    continuation: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
}

#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (tuned::history_bonus_per_depth() * depth + tuned::history_bonus_offset())
        .min(tuned::history_bonus_limit())
}

/// Moves `entry` by `bonus`, and the less the nearer it already is to the limit on that side.
#[inline(always)]
pub fn apply_gravity(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}

#[inline(always)]
fn threat_index(attacked: Bitboard, chess_move: Move) -> usize {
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

    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        *self.tables = *other.tables;
        for row in (0..PieceTo::COUNT).filter(|&row| other.tables.written[row]) {
            self.continuation[row] = other.continuation[row];
        }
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
        let piece_to = PieceTo::of(board, chess_move).index();
        let by_threats = self.tables.quiet[board.turn() as usize][chess_move.path()];
        i32::from(by_threats[threat_index(context.attacked, chess_move)])
            + i32::from(self.continuation[context.earlier[0].index()][piece_to])
            + i32::from(self.continuation[context.earlier[1].index()][piece_to])
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, chess_move: Move) -> i32 {
        i32::from(
            self.tables.noisy[PieceTo::of(board, chess_move).index()]
                [victim_index(board, chess_move)],
        )
    }

    #[inline(always)]
    pub fn update(&mut self, board: &Board, context: Context, chess_move: Move, bonus: i32) {
        let piece_to = PieceTo::of(board, chess_move);
        if chess_move.is_noisy() {
            apply_gravity(
                &mut self.tables.noisy[piece_to.index()][victim_index(board, chess_move)],
                bonus,
            );
        } else {
            self.update_butterfly(board.turn() as usize, context.attacked, chess_move, bonus);
            self.update_continuation(context.earlier, piece_to, bonus);
        }
    }

    #[inline(always)]
    pub fn update_butterfly(
        &mut self,
        side: usize,
        attacked: Bitboard,
        chess_move: Move,
        bonus: i32,
    ) {
        apply_gravity(
            &mut self.tables.quiet[side][chess_move.path()][threat_index(attacked, chess_move)],
            bonus,
        );
    }

    #[inline(always)]
    pub fn update_continuation(&mut self, earlier: [PieceTo; 2], piece_to: PieceTo, bonus: i32) {
        for before in earlier {
            if before != PieceTo::NONE {
                self.tables.written[before.index()] = true;
                apply_gravity(&mut self.continuation[before.index()][piece_to.index()], bonus);
            }
        }
    }
}
