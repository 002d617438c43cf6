//! Reverse futility and null move pruning, for nodes outside the principal variation.

use super::node::Node;
use super::parameters as tuned;
use super::score;
use super::worker::Worker;
use crate::nnue::kernel::Kernel;

impl Worker {
    #[inline(always)]
    pub fn prune_node<K: Kernel>(&mut self, kernel: K, node: &Node) -> Option<i32> {
        if score::is_mate(node.window.beta)
            || node.board.occupied().count() <= tuned::UNPRUNED_PIECES
        {
            return None;
        }
        if let Some(value) = reverse_futility(node) {
            return Some(value);
        }
        self.null_move(kernel, node)
    }

    /// If the side to move fails high even after passing, a real move is assumed to as well.
    #[inline(always)]
    fn null_move<K: Kernel>(&mut self, kernel: K, node: &Node) -> Option<i32> {
        let Node { board, window, depth, ply, .. } = *node;
        let surplus = node.eval.estimate - window.beta;
        if surplus < 0
            || depth < tuned::NULL_MOVE_FROM_DEPTH
            || ply < self.null_move_ply
            || !self.stack.back(ply, 1).played.is_some()
            || board.non_pawn_material(board.turn()).is_empty()
        {
            return None;
        }
        let reduced = depth
            - tuned::NULL_MOVE_REDUCTION
            - depth / tuned::NULL_MOVE_DEPTH_DIVISOR
            - (surplus / tuned::NULL_MOVE_SURPLUS_DIVISOR).min(tuned::NULL_MOVE_SURPLUS_PLIES);
        let child = self.make_null(board, ply);
        let value = -self.search::<K, false>(
            kernel,
            &child,
            window.for_opponent(),
            reduced,
            ply + 1,
            false,
        );
        if value < window.beta {
            return None;
        }
        if depth >= tuned::NULL_MOVE_VERIFIED_DEPTH && self.null_move_ply == 0 {
            self.null_move_ply = ply + 1 + reduced.max(0) as usize * 3 / 4;
            let verified = self.search::<K, false>(kernel, board, window, reduced, ply, false);
            self.null_move_ply = 0;
            if verified < window.beta {
                return None;
            }
        }
        Some(if score::is_mate(value) { window.beta } else { value })
    }
}

/// Near the horizon, an evaluation far above beta is unlikely to fall below it.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<i32> {
    let (estimate, beta) = (node.eval.estimate, node.window.beta);
    let margin =
        tuned::REVERSE_FUTILITY_MARGIN * (2 * node.depth - i32::from(node.eval.improving)) / 2;
    (node.depth <= tuned::REVERSE_FUTILITY_DEPTH && estimate - margin >= beta)
        .then(|| estimate.midpoint(beta))
}
