//! Tactics against pieces as they stand: hanging, forked or trapped.

use shakmaty::{Move, Position as _, Role};

use super::line::Line;
use super::rays::pin_to_king;
use super::{Motif, Placed, Theme, worth};

pub fn hanging_piece(line: &Line, ply: usize) -> Option<Motif> {
    let victim = line.victim(ply).filter(|victim| ply == 0 && victim.role != Role::Pawn)?;
    let taken = |ply: usize| line.moves.get(ply).and_then(|step| step.capture()).map_or(0, worth);
    // A piece that is paid for with the next move was bait, or part of a trade.
    let is_kept = taken(2) >= taken(1);
    let by = line.mover(ply)?;
    let motif = Motif { theme: Theme::HangingPiece, ply, by, targets: vec![victim] };
    (is_kept && !victim.is_defended(line.before(ply))).then_some(motif)
}

pub fn fork(line: &Line, ply: usize) -> Option<Motif> {
    let board = line.after(ply);
    // A piece that is attacked only by pinned ones is safe.
    let is_safe = |by: &Placed| {
        let takes = |reply: &Move| reply.to() == by.square;
        !by.is_in_danger(board) || !line.positions[ply + 1].legal_moves().iter().any(takes)
    };
    let by = line.mover(ply).filter(|by| by.role != Role::King && is_safe(by))?;
    let is_threatened = |target: &Placed| {
        let is_loose = !target.is_defended(board) && !by.attackers(board).contains(target.square);
        target.role != Role::Pawn && (target.worth() > by.worth() || is_loose)
    };
    let mut targets: Vec<_> = by.targets(board).filter(is_threatened).collect();
    targets.sort_by_key(|target| -target.worth());
    let goes_on = ply + 2 < line.moves.len();
    (goes_on && targets.len() >= 2).then_some(Motif { theme: Theme::Fork, ply, by, targets })
}

pub fn trapped_piece(line: &Line, ply: usize) -> Option<Motif> {
    let [_, reply, capture] = line.three_from(ply)?;
    line.victim(ply + 2)?;
    let position = &line.positions[ply + 1];
    let board = position.board();
    let prey = Placed::on(board, if reply.to == capture.to { reply.from } else { capture.to })?;
    let escapes = |flight: &Move| {
        let mut next = position.clone();
        next.play_unchecked(*flight);
        flight.capture().is_some_and(|role| worth(role) >= prey.worth())
            || !Placed { square: flight.to(), ..prey }.is_in_danger(next.board())
    };
    let is_trapped = prey.role != Role::Pawn
        && !position.is_check()
        && prey.is_in_danger(board)
        && pin_to_king(board, prey).is_none()
        && !position
            .legal_moves()
            .iter()
            .filter(|step| step.from() == Some(prey.square))
            .any(escapes);
    let by = line.mover(ply)?;
    is_trapped.then(|| Motif { theme: Theme::TrappedPiece, ply, by, targets: vec![prey] })
}

pub fn promotion(line: &Line, ply: usize) -> Option<Motif> {
    let by = line.mover(ply).filter(|_| line.moves[ply].is_promotion())?;
    Some(Motif { theme: Theme::Promotion, ply, by, targets: Vec::new() })
}
