//! One node of the main search, as a list of steps.

use super::move_loop::Outcome;
use super::parameters::{
    CLOCK_DISTRUSTS_TABLE, STATIC_GAIN_BONUS, STATIC_GAIN_LIMIT, UNGUIDED_REDUCTION_DEPTH,
};
use super::score::{self, Window};
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::Board;
use crate::nnue::kernel::Kernel;
use crate::types::Move;

/// What the steps share.
pub struct Node<'a> {
    pub board: &'a Board,
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    pub expects_cutoff: bool,
    pub excluded: Move,
    pub entry: Entry,
    pub statics: Statics,
}

/// A node's value before any move is searched; [`score::NONE`] in check.
#[derive(Clone, Copy)]
pub struct Statics {
    pub corrected: i32,
    /// The hash table's value where that says more, else the corrected one.
    pub estimate: i32,
    /// Whether the side to move stands better than on its last turn.
    pub improving: bool,
}

impl Worker {
    /// `PRINCIPAL` nodes have an open window and record their best line.
    #[inline(always)]
    pub fn search<K: Kernel, const PRINCIPAL: bool>(
        &mut self,
        kernel: K,
        board: &Board,
        window: Window,
        depth: i32,
        ply: usize,
        expects_cutoff: bool,
    ) -> i32 {
        if depth <= 0 {
            return self.quiesce::<K, PRINCIPAL>(kernel, board, window, ply);
        }
        kernel.enter(
            #[inline(always)]
            move || {
                self.search_node::<K, PRINCIPAL>(kernel, board, window, depth, ply, expects_cutoff)
            },
        )
    }

    #[inline(always)]
    fn search_node<K: Kernel, const PRINCIPAL: bool>(
        &mut self,
        kernel: K,
        board: &Board,
        mut window: Window,
        depth: i32,
        ply: usize,
        expects_cutoff: bool,
    ) -> i32 {
        // 1. Draws, and mates that are too long to matter.
        if PRINCIPAL {
            self.start_line(ply);
        }
        if let Some(value) = self.ends_here(board, ply) {
            return value;
        }
        window.alpha = window.alpha.max(score::mated_at(ply));
        window.beta = window.beta.min(-score::mated_at(ply + 1));
        if window.alpha >= window.beta {
            return window.alpha;
        }

        // 2. The network first, since it hides the wait for the hash table's memory.
        let static_value = self.static_value(kernel, board, ply);

        // 3. The hash table.
        let excluded = self.frames.at(ply).excluded;
        let entry = self.table.probe(board.key(), ply);
        let trusted = !excluded.is_some() && board.clock() < CLOCK_DISTRUSTS_TABLE;
        if !PRINCIPAL && trusted && entry.depth >= depth && entry.decides(window.beta) {
            return entry.value;
        }

        let statics = self.statics(static_value, &entry, ply);
        let mut node = Node { board, window, depth, ply, expects_cutoff, excluded, entry, statics };
        self.prepare_frames(&node);
        self.credit_static_gain(&node);

        // 4. Cutoffs without searching the moves.
        if !PRINCIPAL
            && !board.in_check()
            && !excluded.is_some()
            && let Some(value) = self.prune_node(kernel, &node)
        {
            return value;
        }

        // 5. With no move to start from, the node is unlikely to matter and costly to order.
        if (PRINCIPAL || expects_cutoff)
            && depth >= UNGUIDED_REDUCTION_DEPTH
            && !entry.best_move.is_some()
        {
            node.depth -= 1;
        }

        // 6. The moves.
        let outcome = self.search_moves::<K, PRINCIPAL>(kernel, &node);

        // 7. What was learned.
        if !excluded.is_some() && !self.stopped {
            self.remember(&node, outcome, PRINCIPAL);
        }
        outcome.value
    }

    #[inline(always)]
    pub fn start_line(&mut self, ply: usize) {
        self.lines[ply].clear();
        self.deepest_ply = self.deepest_ply.max(ply);
    }

    #[inline(always)]
    fn statics(&self, corrected: i32, entry: &Entry, ply: usize) -> Statics {
        let says_more =
            corrected != score::NONE && entry.decides(corrected) && !score::is_mate(entry.value);
        let earlier = match self.frames.back(ply, 2).static_value {
            score::NONE => self.frames.back(ply, 4).static_value,
            value => value,
        };
        let estimate = if says_more { entry.value } else { corrected };
        Statics { corrected, estimate, improving: corrected > earlier }
    }

    #[inline(always)]
    fn prepare_frames(&mut self, node: &Node) {
        let double_extensions = self.frames.back(node.ply, 1).double_extensions;
        let frame = self.frames.at(node.ply);
        (frame.static_value, frame.double_extensions) = (node.statics.corrected, double_extensions);
        self.frames.at(node.ply + 1).killer = Move::NONE;
        self.frames.at(node.ply + 2).cutoffs = 0;
    }

    /// Gives the network's opinion of a quiet move a small say in its history.
    #[inline(always)]
    fn credit_static_gain(&mut self, node: &Node) {
        let parent = *self.frames.back(node.ply, 1);
        let both_known = parent.static_value != score::NONE && !node.board.in_check();
        if both_known
            && parent.played.is_some()
            && !parent.played.is_noisy()
            && !node.excluded.is_some()
        {
            let gain = -node.statics.corrected - parent.static_value;
            let bonus = (gain * STATIC_GAIN_BONUS).clamp(-STATIC_GAIN_LIMIT, STATIC_GAIN_LIMIT);
            self.history.reward_path(
                !node.board.turn() as usize,
                parent.attacked,
                parent.played,
                bonus,
            );
        }
    }

    #[inline(always)]
    fn remember(&mut self, node: &Node, Outcome { value, best_move }: Outcome, is_principal: bool) {
        let (board, ply, depth) = (node.board, node.ply, node.depth);
        let bound = match value {
            _ if value >= node.window.beta => Bound::LOWER,
            _ if value <= node.window.alpha => Bound::UPPER,
            _ => Bound::all(),
        };
        let was_principal = is_principal || node.entry.was_principal;
        let entry = Entry { best_move, value, depth, bound, was_principal };
        self.table.store(board.key(), ply, entry);
        let corrected = node.statics.corrected;
        if !board.in_check() && !best_move.is_noisy() && entry.decides(corrected) {
            self.correction.learn(
                board,
                self.frames.arrivals_before(ply),
                value - corrected,
                depth,
            );
        }
    }
}
