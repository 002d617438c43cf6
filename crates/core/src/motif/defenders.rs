//! Tactics against the piece that defends another.

use shakmaty::{Position as _, Role};

use super::line::Line;
use super::{Motif, Placed, Theme};

pub fn capturing_defender(line: &Line, ply: usize) -> Option<Motif> {
    let [removal, reply, blow] = line.three_from(ply)?;
    let defender = line.victim(ply)?;
    let victim = line.victim(ply + 2)?;
    let striker = line.mover(ply + 2)?;
    let is_removal = line.before(ply).attacks_from(removal.to).contains(blow.to)
        && removal.to != blow.from
        && reply.to != blow.to
        && striker.role != Role::King
        && victim.worth() <= striker.worth()
        && !victim.is_defended(line.before(ply + 2));
    let by = line.mover(ply)?;
    let targets = vec![defender, victim];
    is_removal.then_some(Motif { theme: Theme::CapturingDefender, ply, by, targets })
}

/// The reply to a check or an offer leaves a square, on which the attacker then captures or promotes.
pub fn deflection(line: &Line, ply: usize) -> Option<Motif> {
    let [lure, reply, blow] = line.three_from(ply)?;
    let board = line.after(ply);
    let by = line.mover(ply)?;
    let defender = Placed::on(board, reply.from)?;
    let victim = line.victim(ply + 2);
    let needs_no_defender =
        |victim: Placed| victim.worth() > super::worth(line.moves[ply + 2].role());
    let is_trade = line.victim(ply).is_some_and(|taken| taken.worth() >= by.worth());
    let is_deflection = (victim.is_some() || line.moves[ply + 2].is_promotion())
        && !victim.is_some_and(needs_no_defender)
        && !is_trade
        && (reply.to == lure.to || line.positions[ply + 1].is_check())
        && ![lure.to, reply.to].contains(&blow.to)
        && board.attacks_from(reply.from).contains(blow.to)
        && !line.before(ply + 2).attacks_from(reply.to).contains(blow.to);
    let targets = [defender].into_iter().chain(victim).collect();
    is_deflection.then_some(Motif { theme: Theme::Deflection, ply, by, targets })
}
