//! Threats that name the attacker's kind but not its square. Networks of format 2 and the network of
//! intuition see these.
//!
//! Twelve bitboards hold them all, so a difference is a few bit operations.

use super::Placement;
use super::relations::Relations;
use crate::board::attacks;
use crate::types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::types::{Bitboard, Color};

/// Ten kinds of piece that can be attacked or defended, and an empty square next to the enemy king.
const TARGETS: usize = 11;
/// Twelve attackers, by target and square.
pub const ROWS: usize = 12 * TARGETS * 64;

/// The squares that matter among those that each of the twelve pieces attacks.
type Attacked = [Bitboard; 12];

#[inline(always)]
fn attacked(placement: &Placement) -> Attacked {
    let occupied = placement.occupied();
    let mut attacked = Attacked::default();
    for color in Color::BOTH {
        let of = |kind| attacks::of_all(kind, placement.pieces(color, kind), occupied);
        let near_king = attacks::of_all(King, placement.pieces(!color, King), occupied);
        let matters = (occupied | near_king) & !placement.all(King);
        let pawns = attacks::all_pawns(color, placement.pieces(color, Pawn));
        let by_kind = [pawns, of(Knight), of(Bishop), of(Rook), of(Queen), of(King)];
        for (kind, squares) in by_kind.into_iter().enumerate() {
            attacked[kind * 2 + color as usize] = squares & matters;
        }
    }
    attacked
}

#[inline(always)]
fn list(placement: &Placement, mut by_piece: Attacked, threats: &mut Relations) {
    let mut attackers = 0_u32;
    for (attacker, squares) in by_piece.iter().enumerate() {
        attackers |= u32::from(squares.any()) << attacker;
    }
    threats.refill(
        #[inline(always)]
        |threats| {
            // This is one flat loop, since the end of each of twelve would be mispredicted.
            while attackers != 0 {
                let attacker = attackers.trailing_zeros() as usize;
                let square = by_piece[attacker].first();
                by_piece[attacker] ^= square.bit();
                attackers &= attackers - u32::from(by_piece[attacker].is_empty());
                let occupant = placement.piece_on(square);
                let target = occupant.map_or(TARGETS - 1, |piece| piece as usize ^ (attacker & 1));
                let plane = (attacker / 2 * TARGETS + target) * 2 + attacker % 2;
                threats.push((plane * 64 + square.index()) as u32);
            }
        },
    );
}

/// Each threat is its own row in White's unmirrored view.
#[inline(always)]
pub fn list_all(placement: &Placement, threats: &mut Relations) {
    list(placement, attacked(placement), threats);
}

#[inline(always)]
pub(super) fn list_change(
    before: &Placement,
    after: &Placement,
    gone: &mut Relations,
    come: &mut Relations,
) {
    let changed = before.changed_squares(after);
    let old = attacked(before);
    let new = attacked(after);
    list(before, std::array::from_fn(|piece| old[piece] & (changed | !new[piece])), gone);
    list(after, std::array::from_fn(|piece| new[piece] & (changed | !old[piece])), come);
}
