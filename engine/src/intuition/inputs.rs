//! A situation as rows of weights. The trainer reads the same.

use std::ops::Range;

use super::scene::{GAIN_VALUES, Scene, exchange};
use super::{Situation, move_rows, position_rows};
use crate::nnue::kernel::Kernel;
use crate::nnue::{Evaluator, Network};
use crate::types::{Color, Move, PieceKind};

pub struct Inputs {
    evaluator: Evaluator,
    /// Wide rows.
    pub position: Vec<u16>,
    /// Each piece that can move has a range of `narrow`.
    pub origins: Vec<Range<usize>>,
    pub moves: Vec<MoveInputs>,
    pub narrow: Vec<u16>,
}

pub struct MoveInputs {
    pub chess_move: Move,
    /// An index into [`Inputs::origins`].
    pub origin: usize,
    /// The move's range of [`Inputs::narrow`].
    pub narrow: Range<usize>,
    /// Two more narrow rows.
    pub by_value: [u16; 2],
    pub wide: [u16; 3],
    checks: bool,
    /// The value network's, less what hangs.
    value: i32,
}

impl Default for Inputs {
    fn default() -> Self {
        let (position, origins, moves, narrow) = Default::default();
        Self { evaluator: Evaluator::new(Network::embedded(), 1), position, origins, moves, narrow }
    }
}

impl Inputs {
    #[inline(always)]
    pub fn read<K: Kernel>(&mut self, kernel: K, given: &Situation) {
        let situation = &given.for_white();
        let board = &situation.board;
        let before = Scene::new(situation.board.clone());
        let standing = self.evaluator.reset(kernel, board);
        self.clear();
        // Both colours list their moves in one order, since sums of floats depend on it.
        let mut moves = board.legal_moves();
        moves.sort_unstable_by_key(|chess_move| (chess_move.from(), chess_move.0));
        for of_piece in moves.chunk_by(|one, next| one.from() == next.from()) {
            let start = self.narrow.len();
            move_rows::of_origin(situation, &before, of_piece[0].from(), &mut self.narrow);
            self.origins.push(start..self.narrow.len());
            for &chess_move in of_piece {
                self.add(kernel, situation, &before, chess_move, standing);
            }
        }
        let values: Vec<i32> = self.moves.iter().map(|candidate| candidate.value).collect();
        let best = values.iter().copied().max().unwrap_or(0);
        for candidate in &mut self.moves {
            let place = values.iter().filter(|&&other| other > candidate.value).count();
            candidate.by_value = move_rows::of_value(
                candidate.chess_move,
                candidate.checks,
                best - candidate.value,
                place,
            );
            if given.board.turn() == Color::Black {
                candidate.chess_move = candidate.chess_move.flipped();
            }
        }
        position_rows::of_position(situation, &before, best, &mut self.position);
    }

    fn clear(&mut self) {
        self.position.clear();
        self.origins.clear();
        self.moves.clear();
        self.narrow.clear();
    }

    #[inline(always)]
    fn add<K: Kernel>(
        &mut self,
        kernel: K,
        situation: &Situation,
        before: &Scene,
        chess_move: Move,
        standing: i32,
    ) {
        let after = Scene::new(before.board.after(chess_move));
        let start = self.narrow.len();
        let exchange = exchange(&before.board, chess_move);
        let checks = after.board.in_check();
        move_rows::of_move(situation, [before, &after], chess_move, exchange, &mut self.narrow);
        // The value network never saw a position in check.
        let value = if checks {
            standing + before.board.victim(chess_move).map_or(0, PieceKind::worth)
        } else {
            self.evaluator.push();
            let value = -self.evaluator.evaluate(kernel, &after.board);
            self.evaluator.pop();
            value
        };
        self.moves.push(MoveInputs {
            chess_move,
            origin: self.origins.len() - 1,
            narrow: start..self.narrow.len(),
            by_value: [0; 2],
            wide: position_rows::of_move(before, chess_move, exchange, checks),
            checks,
            value: value - GAIN_VALUES[after.gain],
        });
    }
}

impl MoveInputs {
    /// Returns the move's narrow rows, without those of its origin.
    #[inline(always)]
    pub fn rows<'a>(&'a self, inputs: &'a Inputs) -> [&'a [u16]; 2] {
        [&inputs.narrow[self.narrow.clone()], &self.by_value]
    }
}
