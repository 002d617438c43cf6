//! Which moves of a node outside the principal line are not searched at all.

use super::node::{Candidate, Node};
use super::parameters::{self as tuned, ONE_PLY};
use super::picker::MovePicker;
use super::score;

/// Pawn endings turn on single quiet moves, so nothing is skipped in them.
#[inline(always)]
fn has_non_pawn_material(node: &Node) -> bool {
    node.board.non_pawn_material(node.board.turn()).any()
}

/// Whether a quiet move, with so many plies after it, has no hope of reaching alpha.
#[inline(always)]
fn is_futile(node: &Node, plies: i32) -> bool {
    let futility_value =
        node.eval.corrected + tuned::FUTILITY_MARGIN + tuned::FUTILITY_MARGIN_PER_DEPTH * plies;
    !node.board.in_check()
        && futility_value <= node.window.alpha
        && !score::is_mate(node.window.alpha)
}

/// Whether every quiet move but a check would be skipped, so that they need not even be listed.
#[inline(always)]
pub fn rules_out_quiet_moves(node: &Node) -> bool {
    node.depth <= tuned::CHECKS_ONLY_DEPTH
        && is_futile(node, (node.depth - 2).max(0))
        && has_non_pawn_material(node)
}

/// Late move, history, futility and SEE pruning.
#[inline(always)]
pub fn skips(node: &Node, candidate: &Candidate, picker: &mut MovePicker) -> bool {
    let Node { board, depth, eval, .. } = *node;
    let chess_move = candidate.chess_move;
    if !has_non_pawn_material(node) {
        return false;
    }
    if candidate.number >= (tuned::LATE_MOVE_BASE + depth * depth) >> i32::from(!eval.improving) {
        picker.skip_quiets();
    }
    let checks = || {
        board.checking_squares()[board.mover(chess_move).kind() as usize].contains(chess_move.to())
    };
    if depth >= tuned::CHECKS_KEPT_FROM_DEPTH && checks() {
        return false;
    }
    if candidate.is_noisy {
        return !picker.gave_good_capture()
            && !board.see_ge(chess_move, -tuned::NOISY_SEE_MARGIN * depth);
    }
    if depth <= tuned::HISTORY_PRUNING_DEPTH
        && candidate.history < -tuned::HISTORY_PRUNING_MARGIN * depth
    {
        return true;
    }
    let plies = (depth - 1 - candidate.reduction / ONE_PLY).max(0);
    if plies <= tuned::FUTILITY_DEPTH && is_futile(node, plies) && !checks() {
        picker.skip_quiets();
        return true;
    }
    candidate.lands_attacked && !board.see_ge(chess_move, -tuned::QUIET_SEE_MARGIN * plies * plies)
}
