//! Chooses the positions to label: from our own search trees, and from short walks that leave a
//! game by arbitrary moves. Walks are far cheaper and more varied; trees are what the network meets.

use std::collections::HashSet;

use fastrand::Rng;
use plydepth_engine::board::MoveList;
use plydepth_engine::search::{AllMoves, Request};
use plydepth_engine::{Board, Depth, Move, Root};

const LONGEST_WALK: u32 = 6;
/// Openings repeat from game to game, so each of these plies starts one walk in so many games.
const OPENING_PLIES: usize = 12;
const OPENING_EVERY: u32 = 6;
/// One move of a walk in so many may lose material.
const BLUNDER_EVERY: u32 = 10;
const TREE_EVERY: u32 = 150;
const TREE_DEPTH: u32 = 3;
/// Players resign or agree a draw early, so one game in so many is played on for its ending.
const PLAY_ON_EVERY: u32 = 30;
const PLAY_ON_PLIES: usize = 60;
/// A capture that wins material is the search's job, so few such positions are kept.
const NOISY_EVERY: u32 = 6;
const NEIGHBOURS: usize = 3;

pub struct Walker {
    pub search: AllMoves,
    pub rng: Rng,
}

impl Walker {
    /// Distinct positions in an order in which each is much like the last. None is in check.
    pub fn around(&mut self, game: &[shakmaty::Move]) -> Vec<Board> {
        let (mut board, mut boards) = (Board::from(&shakmaty::Chess::default()), Vec::new());
        self.search.take_trace();
        for (ply, &played) in game.iter().enumerate() {
            let Some(played) = board.import(played) else { break };
            board = board.after(played);
            if ply >= OPENING_PLIES || self.one_in(OPENING_EVERY) {
                boards.push(self.walk(board.clone()));
            }
            if ply >= OPENING_PLIES && self.one_in(TREE_EVERY) {
                self.best_move(&Root::new(board.clone()), TREE_DEPTH);
                boards.extend(self.search.take_trace());
            }
        }
        if self.one_in(PLAY_ON_EVERY) {
            let mut root = Root::new(board);
            for _ in 0..PLAY_ON_PLIES {
                let Some(best) = self.best_move(&root, 1) else { break };
                root.play(best);
                boards.extend(self.search.take_trace());
                boards.push(self.walk(root.board().clone()));
            }
        }
        let mut seen = HashSet::with_capacity(boards.len());
        boards.retain(|board| {
            !board.in_check()
                && seen.insert(board.key())
                && (winning_capture(board).is_none() || self.one_in(NOISY_EVERY))
        });
        boards
    }

    /// A few quiet positions one move on. The teacher values them for a fraction of the cost of a
    /// new position, and they show what one move changes, which is what a ranking turns on.
    pub fn neighbours(&mut self, board: &Board) -> Vec<Board> {
        let mut moves = MoveList::new();
        board.quiet_moves(&mut moves);
        self.rng.shuffle(&mut moves);
        let children = moves.into_iter().take(3 * NEIGHBOURS).map(|own| board.after(own));
        let is_quiet = |child: &Board| !child.in_check() && winning_capture(child).is_none();
        children.filter(is_quiet).take(NEIGHBOURS).collect()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn best_move(&mut self, root: &Root, depth: u32) -> Option<Move> {
        let (mut best, request) = (None, Request::exact(Depth::clamped(depth)));
        self.search
            .search(root, request, |column, _| best = column.first().map(|own| own.chess_move));
        best
    }

    /// Material that hangs is taken, also past the last step.
    fn walk(&mut self, mut board: Board) -> Board {
        let steps = self.rng.u32(0..=LONGEST_WALK);
        for step in 0..steps + LONGEST_WALK {
            let goes_on = step < steps || board.in_check();
            let next =
                winning_capture(&board).or_else(|| self.arbitrary_move(goes_on.then_some(&board)?));
            let Some(next) = next else { break };
            board = board.after(next);
        }
        board
    }

    /// Of two draws a capture is preferred, since searches are full of exchanges.
    fn arbitrary_move(&mut self, board: &Board) -> Option<Move> {
        const TRIES: usize = 4;
        let (moves, mut chosen) = (board.legal_moves(), None);
        for _ in 0..TRIES {
            let (one, other) = (*self.rng.choice(&moves)?, *self.rng.choice(&moves)?);
            let drawn = *chosen.insert(if one.is_noisy() { one } else { other });
            if board.see_ge(drawn, 0) || self.one_in(BLUNDER_EVERY) {
                break;
            }
        }
        chosen
    }
}

fn winning_capture(board: &Board) -> Option<Move> {
    let mut noisy = MoveList::new();
    board.noisy_moves(&mut noisy);
    noisy
        .into_iter()
        .filter(|&capture| board.see_ge(capture, 1))
        .max_by_key(|&own| board.victim(own))
}
