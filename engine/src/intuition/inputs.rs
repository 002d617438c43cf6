//! A situation as rows of weights. The trainer reads the same.

use std::ops::Range;

use super::products::{Products, WeightedRow};
use super::scene::{GAIN_VALUES, Scene, exchange};
use super::{Situation, move_rows, position_rows, sight_rows};
use crate::nnue::kernel::Kernel;
use crate::nnue::{Evaluator, Network};
use crate::types::{Color, Move, PieceKind};

pub struct Inputs {
    evaluator: Evaluator,
    /// Wide rows.
    pub position: Vec<u16>,
    /// More wide rows, for what the evaluation network sees.
    pub products: Vec<WeightedRow>,
    /// Each piece that can move has a range of `narrow`.
    pub origins: Vec<Range<usize>>,
    pub moves: Vec<MoveInputs>,
    pub narrow: Vec<u16>,
    /// More narrow rows, for how the moves change what the evaluation network sees.
    pub changes: Vec<WeightedRow>,
}

pub struct MoveInputs {
    pub chess_move: Move,
    /// An index into [`Inputs::origins`].
    pub origin: usize,
    /// The move's range of [`Inputs::narrow`].
    pub narrow: Range<usize>,
    /// The move's range of [`Inputs::changes`].
    changes: Range<usize>,
    /// Two more narrow rows.
    pub by_value: [u16; 2],
    pub wide: [u16; 3],
    checks: bool,
    /// The value network's, less what hangs.
    value: i32,
}

/// The position that the moves start from.
struct Start {
    scene: Scene,
    value: i32,
    /// These are as the opponent sees them, like those after a move.
    products: Products,
}

impl Default for Inputs {
    fn default() -> Self {
        let (position, products, origins, moves, narrow, changes) = Default::default();
        let evaluator = Evaluator::new(Network::embedded(), 1);
        Self { evaluator, position, products, origins, moves, narrow, changes }
    }
}

impl Inputs {
    #[inline(always)]
    pub fn read<K: Kernel>(&mut self, kernel: K, given: &Situation) {
        let situation = &given.for_white();
        let board = &situation.board;
        let value = self.evaluator.reset(kernel, board);
        let products = Products::new(self.evaluator.products());
        let before = Start { scene: Scene::new(board.clone()), value, products: products.passed() };
        self.clear();
        products.list(position_rows::FIRST_PRODUCT_ROW, &mut self.products);
        // Both colours list their moves in one order, since sums of floats depend on it.
        let mut moves = board.legal_moves();
        moves.sort_unstable_by_key(|chess_move| (chess_move.from(), chess_move.0));
        for of_piece in moves.chunk_by(|one, next| one.from() == next.from()) {
            let start = self.narrow.len();
            let origin = of_piece[0].from();
            move_rows::of_origin(situation, &before.scene, origin, &mut self.narrow);
            sight_rows::of_end(situation, &before.scene, 0, origin, &mut self.narrow);
            self.origins.push(start..self.narrow.len());
            for &chess_move in of_piece {
                self.add(kernel, situation, &before, chess_move);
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
        position_rows::of_position(situation, &before.scene, best, &mut self.position);
    }

    fn clear(&mut self) {
        self.position.clear();
        self.origins.clear();
        self.moves.clear();
        self.narrow.clear();
        self.products.clear();
        self.changes.clear();
    }

    #[inline(always)]
    fn add<K: Kernel>(
        &mut self,
        kernel: K,
        situation: &Situation,
        Start { scene: before, value: standing, products }: &Start,
        chess_move: Move,
    ) {
        let after = Scene::new(before.board.after(chess_move));
        let start = self.narrow.len();
        let exchange = exchange(&before.board, chess_move);
        let checks = after.board.in_check();
        move_rows::of_move(situation, [before, &after], chess_move, exchange, &mut self.narrow);
        sight_rows::of_move(situation, [before, &after], chess_move, exchange, &mut self.narrow);
        self.evaluator.push();
        let evaluated = -self.evaluator.evaluate(kernel, &after.board);
        self.evaluator.pop();
        let first_change = self.changes.len();
        let changed = Products::new(self.evaluator.products());
        changed.list_changes(products, move_rows::FIRST_PRODUCT_ROW, &mut self.changes);
        // The value network never saw a position in check.
        let value = if checks {
            standing + before.board.victim(chess_move).map_or(0, PieceKind::worth)
        } else {
            evaluated
        };
        self.moves.push(MoveInputs {
            chess_move,
            origin: self.origins.len() - 1,
            narrow: start..self.narrow.len(),
            changes: first_change..self.changes.len(),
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

    #[inline(always)]
    pub fn weighted_rows<'a>(&self, inputs: &'a Inputs) -> &'a [WeightedRow] {
        &inputs.changes[self.changes.clone()]
    }
}
