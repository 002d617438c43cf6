//! Legal moves in two stages, so that a node which cuts off early never lists its quiet moves.

use arrayvec::ArrayVec;

use super::{Board, attacks};
use crate::types::{Bitboard, Move, MoveKind, PieceKind, Square};

/// A game's positions have at most 218 moves, and no arrangement of pieces has more than this.
pub const MOST_MOVES: usize = 288;
pub type MoveList = ArrayVec<Move, MOST_MOVES>;

const UNDERPROMOTIONS: [PieceKind; 3] = [PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

impl Board {
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.noisy_moves(&mut moves);
        self.quiet_moves(&mut moves);
        moves
    }

    /// Adds captures and promotions to a queen.
    #[inline(always)]
    pub fn noisy_moves(&self, moves: &mut MoveList) {
        let us = self.turn;
        let answers = self.check_answers();
        let victims = self.side(!us) & answers;
        let pawns = self.pieces(us, PieceKind::Pawn);
        let last_rank = Bitboard::relative_rank(us, 7);
        let queening = MoveKind::promotion_to(PieceKind::Queen);

        for (edge, step) in
            [(Bitboard::FILE_A, us.forward() - 1), (Bitboard::FILE_H, us.forward() + 1)]
        {
            let targets = (pawns & !edge).shifted(step) & victims;
            self.add_pawn_moves(moves, targets & !last_rank, step, MoveKind::CAPTURE);
            if (targets & last_rank).any() {
                for kind in [PieceKind::Queen].into_iter().chain(UNDERPROMOTIONS) {
                    let kind = MoveKind::promotion_to(kind) | MoveKind::CAPTURE;
                    self.add_pawn_moves(moves, targets & last_rank, step, kind);
                }
            }
        }
        let pushed = pawns.shifted(us.forward()) & !self.occupied();
        self.add_pawn_moves(moves, pushed & answers & last_rank, us.forward(), queening);
        if let Some(target) = self.en_passant {
            for from in self.en_passant_capturers(target) {
                moves.push(Move::new(from, target, MoveKind::EN_PASSANT));
            }
        }
        self.add_officer_moves(moves, victims, MoveKind::CAPTURE);
        self.add_king_moves(moves, self.side(!us), MoveKind::CAPTURE);
    }

    /// Adds every move that is not noisy.
    #[inline(always)]
    pub fn quiet_moves(&self, moves: &mut MoveList) {
        let us = self.turn;
        let step = self.turn.forward();
        let empty = !self.occupied();
        let targets = empty & self.check_answers();
        let last_rank = Bitboard::relative_rank(us, 7);

        let pushed = self.pieces(us, PieceKind::Pawn).shifted(step) & empty;
        let pushed_twice = (pushed & Bitboard::relative_rank(us, 2)).shifted(step);
        self.add_pawn_moves(moves, pushed & targets & !last_rank, step, MoveKind::QUIET);
        self.add_pawn_moves(moves, pushed_twice & targets, 2 * step, MoveKind::DOUBLE_PUSH);
        if (pushed & last_rank).any() {
            for kind in UNDERPROMOTIONS.map(MoveKind::promotion_to) {
                self.add_pawn_moves(moves, pushed & targets & last_rank, step, kind);
            }
        }
        self.add_officer_moves(moves, targets, MoveKind::QUIET);
        self.add_king_moves(moves, empty, MoveKind::QUIET);
        for rook in self.castling_rooks() {
            if self.can_castle(rook) {
                moves.push(Move::new(self.king(us), rook, MoveKind::CASTLE));
            }
        }
    }

    /// Adds the quiet direct checks of unpinned knights and sliders. Not for use in check.
    #[inline(always)]
    pub(crate) fn piece_checks(&self, moves: &mut MoveList, checks: &[Bitboard; 6]) {
        for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen] {
            let targets = checks[kind as usize] & !self.occupied();
            if targets.any() {
                for from in self.pieces(self.turn, kind) & !self.pinned {
                    add_moves(
                        moves,
                        from,
                        attacks::of_piece(kind, from, self.occupied()) & targets,
                        MoveKind::QUIET,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&self, moves: &mut MoveList, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            let from = to.offset(-step);
            if self.pin_line(from).contains(to) {
                moves.push(Move::new(from, to, kind));
            }
        }
    }

    #[inline(always)]
    fn add_officer_moves(&self, moves: &mut MoveList, targets: Bitboard, kind: MoveKind) {
        let ours = self.side(self.turn);
        let occupied = self.occupied();
        for from in self.all(PieceKind::Knight) & ours & !self.pinned {
            add_moves(moves, from, attacks::knight(from) & targets, kind);
        }
        for from in self.diagonal_sliders() & ours {
            add_moves(
                moves,
                from,
                attacks::bishop(from, occupied) & targets & self.pin_line(from),
                kind,
            );
        }
        for from in self.orthogonal_sliders() & ours {
            add_moves(
                moves,
                from,
                attacks::rook(from, occupied) & targets & self.pin_line(from),
                kind,
            );
        }
    }

    #[inline(always)]
    fn add_king_moves(&self, moves: &mut MoveList, targets: Bitboard, kind: MoveKind) {
        let from = self.king(self.turn);
        for to in attacks::king(from) & targets {
            if self.is_safe_for_king(to) {
                moves.push(Move::new(from, to, kind));
            }
        }
    }
}

#[inline(always)]
fn add_moves(moves: &mut MoveList, from: Square, targets: Bitboard, kind: MoveKind) {
    for to in targets {
        moves.push(Move::new(from, to, kind));
    }
}

/// Counts the lines of exactly `depth` legal moves.
pub fn perft(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => board.legal_moves().len() as u64,
        _ => board.legal_moves().iter().map(|&next| perft(&board.after(next), depth - 1)).sum(),
    }
}
