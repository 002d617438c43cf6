//! Ways to settle a node outside the principal line without searching all its moves.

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

    /// If passing still holds beta, some move will too.
    #[inline(always)]
    fn null_move<K: Kernel>(&mut self, kernel: K, node: &Node) -> Option<i32> {
        let Node { board, window, depth, ply, .. } = *node;
        let surplus = node.statics.estimate - window.beta;
        if surplus < 0
            || depth < tuned::NULL_MOVE_FROM_DEPTH
            || ply < self.null_move_ply
            || !self.frames.back(ply, 1).played.is_some()
            || board.officers(board.turn()).is_empty()
        {
            return None;
        }
        let reduced = depth
            - tuned::NULL_MOVE_REDUCTION
            - depth / tuned::NULL_MOVE_DEPTH_DIVISOR
            - (surplus / tuned::NULL_MOVE_SURPLUS_DIVISOR).min(tuned::NULL_MOVE_SURPLUS_PLIES);
        let child = self.pass(board, ply);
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

/// Far above beta near the horizon, the opponent has no time to recover.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<i32> {
    let (estimate, beta) = (node.statics.estimate, node.window.beta);
    let margin =
        tuned::REVERSE_FUTILITY_MARGIN * (2 * node.depth - i32::from(node.statics.improving)) / 2;
    (node.depth <= tuned::REVERSE_FUTILITY_DEPTH && estimate - margin >= beta)
        .then(|| estimate.midpoint(beta))
}
