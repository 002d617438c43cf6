//! Past the nominal depth: captures and answers to check, until the position is quiet.

use super::parameters::{QUIESCENCE_FUTILITY_MARGIN, QUIESCENCE_MOVES};
use super::picker::NoisyPicker;
use super::score::{self, Window};
use super::worker::Worker;
use crate::board::{Board, MoveList};
use crate::nnue::kernel::Kernel;
use crate::types::Move;

struct Leaf<'a> {
    board: &'a Board,
    window: Window,
    ply: usize,
    best: i32,
}

impl Worker {
    #[inline(always)]
    pub fn quiesce<K: Kernel, const PRINCIPAL: bool>(
        &mut self,
        kernel: K,
        board: &Board,
        window: Window,
        ply: usize,
    ) -> i32 {
        kernel.enter(
            #[inline(always)]
            move || self.quiesce_node::<K, PRINCIPAL>(kernel, board, window, ply),
        )
    }

    #[inline(always)]
    fn quiesce_node<K: Kernel, const PRINCIPAL: bool>(
        &mut self,
        kernel: K,
        board: &Board,
        window: Window,
        ply: usize,
    ) -> i32 {
        if PRINCIPAL {
            self.start_line(ply);
        }
        if let Some(value) = self.ends_here(board, ply) {
            return value;
        }
        let best = self.static_value(kernel, board, ply).max(score::mated_at(ply));
        if best >= window.beta {
            return best;
        }
        let mut leaf =
            Leaf { board, window: Window { alpha: window.alpha.max(best), ..window }, ply, best };
        self.search_noisy::<K, PRINCIPAL>(kernel, &mut leaf);
        if board.in_check() && leaf.best < window.beta {
            self.search_quiet_answers::<K, PRINCIPAL>(kernel, &mut leaf);
        }
        leaf.best
    }

    #[inline(always)]
    fn search_noisy<K: Kernel, const PRINCIPAL: bool>(&mut self, kernel: K, leaf: &mut Leaf) {
        let (board, hope) = (leaf.board, leaf.best + QUIESCENCE_FUTILITY_MARGIN);
        let last_target = self.frames.back(leaf.ply, 1).played.to();
        let mut picker = NoisyPicker::new(board, &self.history);
        let mut searched = 0;
        while let Some(chess_move) = picker.next() {
            if !score::is_mated(leaf.best) {
                let is_routine = chess_move.to() != last_target && chess_move.promotion().is_none();
                if is_routine && searched >= QUIESCENCE_MOVES {
                    continue;
                }
                let must_gain = is_routine && !board.in_check() && hope <= leaf.window.alpha;
                if !board.exchange_wins(chess_move, i32::from(must_gain)) {
                    leaf.best = if must_gain { leaf.best.max(hope) } else { leaf.best };
                    continue;
                }
            }
            searched += 1;
            if self.cuts_off::<K, PRINCIPAL>(kernel, leaf, chess_move) {
                return;
            }
        }
    }

    /// One that loses no material, and more only until one avoids mate.
    #[inline(always)]
    fn search_quiet_answers<K: Kernel, const PRINCIPAL: bool>(
        &mut self,
        kernel: K,
        leaf: &mut Leaf,
    ) {
        let mut answers = MoveList::new();
        leaf.board.quiet_moves(&mut answers);
        if let Some(safe) = answers.iter().position(|&answer| leaf.board.exchange_wins(answer, 0)) {
            answers.swap(0, safe);
        }
        for &answer in &answers {
            if self.cuts_off::<K, PRINCIPAL>(kernel, leaf, answer) || !score::is_mated(leaf.best) {
                return;
            }
        }
    }

    #[inline(always)]
    fn cuts_off<K: Kernel, const PRINCIPAL: bool>(
        &mut self,
        kernel: K,
        leaf: &mut Leaf,
        chess_move: Move,
    ) -> bool {
        let child = self.make(leaf.board, chess_move, leaf.ply);
        let value =
            -self.quiesce::<K, PRINCIPAL>(kernel, &child, leaf.window.for_opponent(), leaf.ply + 1);
        self.unmake();
        leaf.best = leaf.best.max(value);
        if value > leaf.window.alpha {
            leaf.window.alpha = value;
            if PRINCIPAL {
                self.extend_line(leaf.ply, chess_move);
            }
        }
        value >= leaf.window.beta
    }
}
