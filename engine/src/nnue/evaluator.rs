//! A stack of accumulators, updated lazily when a position is evaluated.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::{View, king_bucket_count, output_bucket};
use super::kernel::{Block, Kernel};
use super::{ACTIVATION_ONE, Network, OUTPUT_ONE};
use crate::board::Board;
use crate::types::{Bitboard, Color, Move, MoveKind, Piece, PieceKind, Square};

type Placed = (Piece, Square);

/// One move of the line.
#[derive(Clone, Copy)]
struct Step {
    lifted: Placed,
    put: Placed,
    captured: Option<Placed>,
    /// For each side, whether its accumulator needs a refresh instead of an incremental update.
    needs_refresh: [bool; 2],
    is_computed: [bool; 2],
}

const START: Step = Step {
    lifted: (Piece::WhitePawn, Square::new(0)),
    put: (Piece::WhitePawn, Square::new(0)),
    captured: None,
    needs_refresh: [true; 2],
    is_computed: [false; 2],
};

pub struct Evaluator {
    network: Arc<Network>,
    steps: Box<[Step]>,
    top: usize,
    /// For each step, White's and then Black's.
    accumulators: Box<[Block]>,
    /// The refresh cache: for each view, the last pieces and their accumulator.
    cached_pieces: Box<[[Bitboard; 12]]>,
    cached_accumulators: Box<[Block]>,
}

impl Evaluator {
    /// For lines of up to `longest_line` moves.
    pub fn new(network: Arc<Network>, longest_line: usize) -> Self {
        let views = 4 * king_bucket_count(&network.king_buckets);
        Self {
            steps: vec![START; longest_line + 1].into(),
            top: 0,
            accumulators: vec![Block::default(); (longest_line + 1) * 2 * network.blocks].into(),
            cached_pieces: vec![[Bitboard::EMPTY; 12]; views].into(),
            cached_accumulators: network.biases.repeat(views).into(),
            network,
        }
    }

    /// Starts a new line from `board`.
    pub fn reset<K: Kernel>(&mut self, kernel: K, board: &Board) {
        self.top = 0;
        self.steps[0] = START;
        kernel.enter(
            #[inline(always)]
            || self.evaluate(kernel, board),
        );
    }

    /// Notes a move from `board`, the line's last position.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, chess_move: Move) {
        let (us, piece) = (board.turn(), board.mover(chess_move));
        let (from, to) = (chess_move.from(), chess_move.to());
        let mut needs_refresh = [chess_move.kind() == MoveKind::CASTLE; 2];
        if piece.kind() == PieceKind::King {
            let buckets = &self.network.king_buckets;
            needs_refresh[us as usize] |=
                View::new(buckets, us, from) != View::new(buckets, us, to);
        }
        let victim = board.victim(chess_move);
        self.top += 1;
        self.steps[self.top] = Step {
            lifted: (piece, from),
            put: (chess_move.promotion().map_or(piece, |kind| Piece::new(us, kind)), to),
            captured: victim.map(|kind| (Piece::new(!us, kind), chess_move.victim_square())),
            needs_refresh,
            is_computed: [false; 2],
        };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The value in centipawns for the side to move in `board`, the line's last position.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        for color in Color::BOTH {
            self.update_lazily(kernel, board, color);
        }
        let (network, blocks) = (&*self.network, self.network.blocks);
        let bucket = output_bucket(board.occupied().count());
        let (ours, theirs) = network.outputs[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        let accumulator =
            |color: Color| &self.accumulators[(self.top * 2 + color as usize) * blocks..][..blocks];
        let sum = kernel
            .activate(accumulator(board.turn()), ours)
            .wrapping_add(kernel.activate(accumulator(!board.turn()), theirs));

        let one = i64::from(ACTIVATION_ONE);
        let output = i64::from(sum) + i64::from(network.output_biases[bucket]) * one;
        (output * i64::from(network.scale) / (one * one * i64::from(OUTPUT_ONE))) as i32
    }

    /// One side's first layer, before clipping, in the position last evaluated.
    pub fn accumulator(&self, color: Color) -> &[i16] {
        let blocks = self.network.blocks;
        bytemuck::cast_slice(
            &self.accumulators[(self.top * 2 + color as usize) * blocks..][..blocks],
        )
    }

    #[inline(always)]
    fn update_lazily<K: Kernel>(&mut self, kernel: K, board: &Board, color: Color) {
        let view = View::new(&self.network.king_buckets, color, board.king(color));
        let mut known = self.top;
        while !self.steps[known].is_computed[color as usize] {
            if self.steps[known].needs_refresh[color as usize] {
                return kernel.enter(
                    #[inline(always)]
                    || self.refresh(kernel, board, color, view),
                );
            }
            known -= 1;
        }
        for before in known..self.top {
            self.update(kernel, before + 1, color, view);
        }
    }

    #[inline(always)]
    fn update<K: Kernel>(&mut self, kernel: K, index: usize, color: Color, view: View) {
        let (network, blocks) = (&*self.network, self.network.blocks);
        let step = &mut self.steps[index];
        let row = |(piece, square): Placed| network.row(view.feature(piece, square));
        let (lifted, put) = (row(step.lifted), row(step.put));
        let (earlier, later) =
            self.accumulators.split_at_mut((index * 2 + color as usize) * blocks);
        let (before, after) =
            (&earlier[earlier.len() - 2 * blocks..][..blocks], &mut later[..blocks]);
        let moved =
            |block: usize| kernel.add(kernel.subtract(before[block], lifted[block]), put[block]);
        if let Some(captured) = step.captured.map(row) {
            for (block, accumulator) in after.iter_mut().enumerate() {
                *accumulator = kernel.subtract(moved(block), captured[block]);
            }
        } else {
            for (block, accumulator) in after.iter_mut().enumerate() {
                *accumulator = moved(block);
            }
        }
        step.is_computed[color as usize] = true;
    }

    #[inline(always)]
    fn refresh<K: Kernel>(&mut self, kernel: K, board: &Board, color: Color, view: View) {
        let (network, blocks) = (&*self.network, self.network.blocks);
        let (mut gone, mut come) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
        for (piece, seen) in Piece::ALL.into_iter().zip(&mut self.cached_pieces[view.id()]) {
            let now = board.pieces(piece.color(), piece.kind());
            let before = std::mem::replace(seen, now);
            for square in before & !now {
                gone.push(view.feature(piece, square));
            }
            for square in now & !before {
                come.push(view.feature(piece, square));
            }
        }
        let seen = &mut self.cached_accumulators[view.id() * blocks..][..blocks];
        for &feature in &gone {
            for (accumulator, &weights) in seen.iter_mut().zip(network.row(feature)) {
                *accumulator = kernel.subtract(*accumulator, weights);
            }
        }
        for &feature in &come {
            for (accumulator, &weights) in seen.iter_mut().zip(network.row(feature)) {
                *accumulator = kernel.add(*accumulator, weights);
            }
        }
        self.accumulators[(self.top * 2 + color as usize) * blocks..][..blocks]
            .copy_from_slice(seen);
        self.steps[self.top].is_computed[color as usize] = true;
    }
}
