//! The product: a value for every legal move at every depth.
//!
//! Nothing here looks at the final depth except to stop, so a shallow table is a prefix of a deep one.

use std::cmp::Reverse;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::limits::{HardLimits, Limits, Signals};
use super::parameters as tuned;
use super::score::{self, Window};
use super::transposition::TranspositionTable;
use super::worker::{Line, Worker};
use crate::board::MOST_MOVES;
use crate::board::{Board, Root};
use crate::nnue::Network;
use crate::nnue::kernel::{InstructionSet, Kernel};
use crate::types::{Centipawns, Color, Depth, Move};
use crate::with_kernel;

/// The hash table starts small enough to clear in microseconds, and doubles as nodes are searched.
const FIRST_TABLE_BYTES: usize = 128 << 10;
const LAST_TABLE_BYTES: usize = 64 << 20;

/// How much is spent on moves that are far behind the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Every value is searched to its column's depth.
    #[default]
    Exact,
    /// A hopeless move is only proved to be still hopeless, and its value is estimated.
    Coarse,
}

/// What to search besides the position.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub depth: Depth,
    pub precision: Precision,
    /// A move that is never coarse.
    pub played: Option<Move>,
    /// Searches the moves in random order instead of best first, which shows how much of a result is noise.
    pub order_seed: Option<u64>,
    /// Also disturbs the order of quiet moves all through the tree.
    pub history_seed: Option<u64>,
}

impl Request {
    pub fn exact(depth: Depth) -> Self {
        Self {
            depth,
            precision: Precision::Exact,
            played: None,
            order_seed: None,
            history_seed: None,
        }
    }
}

/// One move's value at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub chess_move: Move,
    pub value: Centipawns,
    pub is_coarse: bool,
}

/// A reusable searcher for one thread.
pub struct AllMoves {
    worker: Box<Worker>,
    instructions: InstructionSet,
    /// Each root move's last exact line, as White's.
    lines: Vec<Line>,
    was_flipped: bool,
}

impl AllMoves {
    /// # Errors
    /// If the hash table's address space cannot be reserved.
    pub fn new(network: Arc<Network>, instructions: InstructionSet) -> std::io::Result<Self> {
        Ok(Self {
            worker: Box::new(Worker::new(network, TranspositionTable::new(LAST_TABLE_BYTES)?)),
            instructions,
            lines: Vec::with_capacity(256),
            was_flipped: false,
        })
    }

    /// From now on, a stop from `signals` ends each search at once.
    pub fn set_signals(&mut self, signals: &Arc<Signals>) {
        self.worker.set_hard_limits(HardLimits::new(&Limits::default(), signals));
    }

    /// Whether the last search was stopped, which leaves its values meaningless.
    pub fn was_stopped(&self) -> bool {
        self.worker.stopped
    }

    /// The best line that starts with a move of the last search, from its last exact value.
    pub fn line(&self, first: Move) -> impl Iterator<Item = Move> {
        let seen =
            |chess_move: Move| if self.was_flipped { chess_move.flipped() } else { chess_move };
        let line = self.lines.iter().find(|line| line[0] == seen(first));
        line.into_iter().flatten().copied().map(seen)
    }

    /// Gives `sink` each finished depth, best move first, with the nodes so far; returns their total.
    /// Moves that tie keep their order from the depth before.
    pub fn search(
        &mut self,
        root: &Root,
        request: Request,
        mut sink: impl FnMut(&[Cell], u64),
    ) -> u64 {
        self.was_flipped = root.board().turn() == Color::Black;
        if !self.was_flipped {
            return self.search_as_white(root, request, &mut sink);
        }
        // Searching the colour-flipped position gives both colours the same table.
        let request = Request { played: request.played.map(Move::flipped), ..request };
        self.search_as_white(&root.flipped(), request, &mut |column, nodes| {
            let unflip = |cell: &Cell| Cell { chess_move: cell.chess_move.flipped(), ..*cell };
            sink(&column.iter().map(unflip).collect::<ArrayVec<Cell, MOST_MOVES>>(), nodes);
        })
    }

    fn search_as_white(
        &mut self,
        root: &Root,
        request: Request,
        sink: &mut dyn FnMut(&[Cell], u64),
    ) -> u64 {
        self.worker.tt.clear_to(FIRST_TABLE_BYTES);
        self.worker.clear_histories();
        request.history_seed.inspect(|&seed| self.worker.history.jitter(seed));
        let Self { worker, lines, .. } = self;
        lines.clear();
        lines.extend(root.board().legal_moves().into_iter().map(|first| Line::from_iter([first])));
        with_kernel!(self.instructions, |kernel| worker.deepen(kernel, root, request, lines, sink));
        self.worker.nodes
    }
}

impl Worker {
    fn deepen<K: Kernel>(
        &mut self,
        kernel: K,
        root: &Root,
        request: Request,
        lines: &mut [Line],
        sink: &mut dyn FnMut(&[Cell], u64),
    ) {
        let board = root.board();
        self.set_root(kernel, root);
        let unsearched = |chess_move| Cell { chess_move, value: Centipawns(0), is_coarse: false };
        let mut column: ArrayVec<Cell, MOST_MOVES> =
            board.legal_moves().into_iter().map(unsearched).collect();
        let mut order: ArrayVec<usize, MOST_MOVES> = (0..column.len()).collect();
        let mut shuffler = request.order_seed.map(fastrand::Rng::with_seed);
        for depth in 1..=request.depth.get() as i32 {
            self.root_depth = depth;
            self.tt.age();
            let mut best = -score::INFINITE;
            if let Some(rng) = &mut shuffler {
                // Whether a move is hopeless is judged against the leaders, so those stay in front.
                let is_coarse = request.precision == Precision::Coarse;
                let leaders = if is_coarse { tuned::EXACT_LEADERS.min(order.len()) } else { 0 };
                rng.shuffle(&mut order[..leaders]);
                rng.shuffle(&mut order[leaders..]);
            }
            for &place in &order {
                let cell = &mut column[place];
                if self.nodes > self.tt.slots_in_use() * tuned::NODES_PER_SLOT {
                    self.tt.grow();
                }
                let may_be_coarse = request.precision == Precision::Coarse
                    && depth >= tuned::COARSE_FROM_DEPTH
                    && place >= tuned::EXACT_LEADERS
                    && request.played != Some(cell.chess_move);
                *cell = self.next_cell(
                    kernel,
                    board,
                    *cell,
                    may_be_coarse.then(|| coarse_threshold(cell.value.0, best)).flatten(),
                );
                best = best.max(cell.value.0);
                let is_its_line = |line: &&mut Line| line[0] == cell.chess_move && !cell.is_coarse;
                if let Some(line) = lines.iter_mut().find(is_its_line) {
                    self.update_pv(0, cell.chess_move);
                    line.clone_from(&self.pv[0]);
                }
            }
            sort_stably(&mut column, |cell| Reverse(cell.value));
            sink(&column, self.nodes);
        }
    }

    /// A move's cell at the root depth, from its last. With a `threshold`, a move that does not rise
    /// above it only gets a coarse value.
    fn next_cell<K: Kernel>(
        &mut self,
        kernel: K,
        board: &Board,
        last: Cell,
        threshold: Option<i32>,
    ) -> Cell {
        let (chess_move, depth, mut guess) = (last.chess_move, self.root_depth, last.value.0);
        if let Some(threshold) = threshold {
            let bound = self.search_root_move::<K, false>(
                kernel,
                board,
                chess_move,
                Window::above(threshold),
                depth,
            );
            if bound <= threshold {
                return Cell { chess_move, value: Centipawns(guess.min(bound)), is_coarse: true };
            }
            guess = bound;
        }
        let value = self.aspiration_search(
            (depth >= tuned::ASPIRATION_FROM_DEPTH).then_some(guess),
            |worker, window| {
                worker.search_root_move::<K, true>(kernel, board, chess_move, window, depth)
            },
        );
        Cell { chess_move, value: Centipawns(value), is_coarse: false }
    }
}

/// The value that a hopeless move must beat to be searched exactly; none if it is not hopeless.
fn coarse_threshold(value: i32, best: i32) -> Option<i32> {
    let edge = best - tuned::COARSE_MARGIN - best.abs() * tuned::COARSE_MARGIN_PERCENT / 100;
    let shortfall = if score::is_mate(best) { 0 } else { edge - value };
    let slack = tuned::COARSE_SLACK + shortfall * tuned::COARSE_SLACK_PERCENT / 100;
    (value <= edge).then_some(edge.min(value + slack))
}

/// Insertion sort: stable, quick on a list that is nearly in order, and free of allocation.
pub(super) fn sort_stably<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for next in 1..items.len() {
        let place = items[..next].partition_point(|item| key(item) <= key(&items[next]));
        items[place..=next].rotate_right(1);
    }
}
