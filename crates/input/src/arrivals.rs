//! The legal moves to one square. Most of the time that reading takes would otherwise go into
//! generating moves that the text rules out.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Chess, Move, Position, Rank, Role, Square, attacks};

/// Two are enough to show that a move is ambiguous.
pub type Arrivals = ArrayVec<Move, 2>;

/// The moves other than castling of a piece of this role from one of `origins`.
pub fn arrivals(
    position: &Chess,
    role: Role,
    origins: Bitboard,
    to: Square,
    promotion: Option<Role>,
) -> Arrivals {
    let board = position.board();
    let us = position.turn();
    let promotes = role == Role::Pawn && to.rank() == (!us).backrank();
    if position.us().contains(to)
        || promotes != promotion.is_some()
        || matches!(promotion, Some(Role::Pawn | Role::King))
    {
        return Arrivals::new();
    }
    let ours = position.our(role) & origins;
    let capture = board.role_at(to);
    let is_passing = role == Role::Pawn && position.maybe_ep_square() == Some(to);
    let reaching = match role {
        Role::Pawn if capture.is_some() || is_passing => attacks::pawn_attacks(!us, to),
        Role::Pawn => {
            let behind = |squares: Bitboard| squares.shift(us.fold_wb(-8, 8));
            let step = behind(to.into());
            step | behind(step & !board.occupied()) & us.relative_rank(Rank::Second)
        }
        _ => attacks::attacks(to, role.of(us), board.occupied()),
    };

    let mut found = Arrivals::new();
    for from in ours & reaching {
        let victim = if is_passing { Square::from_coords(to.file(), from.rank()) } else { to };
        let occupied = board.occupied().without(from).without(victim).with(to);
        let king = if role == Role::King { Some(to) } else { board.king_of(us) };
        let attackers = |king| board.attacks_to(king, !us, occupied).without(victim);
        if king.is_none_or(|king| attackers(king).is_empty()) {
            let _ = found.try_push(if is_passing {
                Move::EnPassant { from, to }
            } else {
                Move::Normal { role, from, capture, to, promotion }
            });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_exactly_shakmatys_legal_moves() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut passing_captures = 0;
        for _ in 0..60 {
            let mut position = Chess::default();
            while let Some(next) = rng.choice(position.legal_moves()) {
                let mut found = Vec::new();
                for (from, piece) in position.board() {
                    for to in Square::ALL {
                        for promotion in [None].into_iter().chain(Role::ALL.map(Some)) {
                            found.extend(arrivals(
                                &position,
                                piece.role,
                                from.into(),
                                to,
                                promotion,
                            ));
                        }
                    }
                }
                let mut legal = position.legal_moves();
                legal.retain(|chess_move| !chess_move.is_castle());
                assert!(found.len() == legal.len() && legal.iter().all(|one| found.contains(one)));
                passing_captures += found.iter().filter(|found| found.is_en_passant()).count();
                position.play_unchecked(next);
                if position.fullmoves().get() > 60 {
                    break;
                }
            }
        }
        assert!(passing_captures > 5);
    }
}
