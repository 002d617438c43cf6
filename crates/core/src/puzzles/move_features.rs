//! What a solver sees of a move on the board, with no search.

use plydepth_input::prelude::*;
use shakmaty::attacks::king_attacks;
use shakmaty::uci::UciMove;
use shakmaty::{Move, Position as _, Role};

use crate::Position;
use crate::verdict::{is_recapture, sacrificed, taken_by};

pub const OF_MOVE: usize = 19;

/// `previous` is the opponent's last move.
pub fn of_move(position: &Position, previous: Option<UciMove>, wanted: Move) -> [f64; OF_MOVE] {
    let before = position.chess();
    let after = position.after(&[wanted]);
    let side = before.turn();
    let checks = after.chess().is_check();
    let to = wanted.to();
    let board = before.board();
    let next = after.chess().board();
    let is_attacked_by = |color| next.attacks_to(to, color, next.occupied()).any();
    let truths = [
        checks,
        wanted.is_capture(),
        !checks && !wanted.is_capture() && !wanted.is_promotion(),
        sacrificed(position, wanted).is_some(),
        side.relative_rank(to.rank()) < side.relative_rank(wanted.from().unwrap_or(to).rank()),
        before.is_check(),
        is_attacked_by(!side),
        is_attacked_by(side),
        is_recapture(position, previous, wanted),
    ];
    let roles = [Role::Pawn, Role::Knight, Role::Bishop, Role::Queen, Role::King]
        .map(|role| role == wanted.role());
    let king = board.king_of(!side).unwrap_or(to);
    let attackers = |square| board.attacks_to(square, side, board.occupied()).count();
    let numbers = [
        taken_by(wanted).into(),
        to.distance(king).into(),
        u32::from(side.relative_rank(to.rank())).into(),
        king_attacks(king).into_iter().map(attackers).sum::<usize>() as f64,
        libm::log1p(after.chess().legal_moves().len() as f64),
    ];
    let all: Vec<f64> = truths.into_iter().chain(roles).map(f64::from).chain(numbers).collect();
    std::array::from_fn(|place| all[place])
}
