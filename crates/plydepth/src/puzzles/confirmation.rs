//! Confirms a candidate by a deeper search, and tells which puzzles repeat earlier ones.

use std::collections::HashSet;

use plydepth_input::prelude::*;
use shakmaty::Move;

use super::candidate::{Candidate, Kind, has_clear_best};
use super::rating::Rater;
use crate::analysis::searcher::Searcher;
use crate::analysis::task::Task;
use crate::players::forecast::Forecasting;
use crate::{Conditions, Error, Model, Position, Record};

/// A solution that is no mate is shown for at most so many plies.
const SOLUTION_PLIES: usize = 5;

/// An exercise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position to solve, from the deeper search.
    pub record: Record,
    /// How likely a natural move is to be a mistake.
    pub hazard: f64,
    /// Its steady difficulty.
    pub difficulty: f64,
    /// That of a player with an even chance to find the move in a game.
    pub rating: Option<f64>,
    /// On lichess's scale.
    pub puzzle_rating: f64,
    pub(crate) candidate: Candidate,
    pub(crate) solution: Vec<Move>,
}

/// What the puzzles so far have shown.
#[derive(Default)]
pub struct Seen {
    positions: HashSet<String>,
    /// A chance that is missed stays there for the game's next move.
    first_moves: HashSet<(u64, Option<String>)>,
}

impl Seen {
    /// Whether it is new.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let Task { position, place, .. } = &puzzle.candidate.task;
        let is_new_move = place
            .is_none_or(|(game, _)| self.first_moves.insert((game, puzzle.record.best.clone())));
        let (mut position, is_known) =
            (position.clone(), self.positions.contains(&placement(position)));
        for &step in &puzzle.solution {
            position.play_legal(step);
            self.positions.insert(placement(&position));
        }
        is_new_move && !is_known
    }
}

impl Puzzle {
    /// What made it one.
    pub fn kind(&self) -> Kind {
        self.candidate.kind
    }

    /// In UCI notation, ending with the solver's move.
    pub fn solution(&self) -> Vec<String> {
        self.solution.iter().map(|&step| self.candidate.task.position.uci(step)).collect()
    }

    /// None if the deeper search disagrees. Without a model, the embedded one of the game's pool rates it.
    pub(super) fn confirm(
        (searcher, rater): &mut (Searcher, Rater),
        candidate: Candidate,
        model: Option<&Model>,
    ) -> Result<Option<Self>, Error> {
        let mut record = searcher.analyse(&candidate.task)?;
        let is_unchanged = candidate.best.is_none() || candidate.best == record.best;
        if !is_unchanged || !has_clear_best(&record) {
            return Ok(None);
        }
        let mut solution = record.expected_moves(&candidate.task.position);
        if record.moves[0].value().mate_in_moves().is_none() {
            solution.truncate(SOLUTION_PLIES);
        }
        // It ends with the solver's move.
        solution.truncate(solution.len().saturating_sub(1) | 1);
        // A position's difficulty as a rating is the same in every rating's forecast.
        Forecasting { model: model.cloned(), rating: Some(0) }
            .apply(&mut record, &Conditions::default());
        let rating = record.forecast.take().and_then(|forecast| forecast.difficulty_rating);
        let (puzzle_rating, _) = rater.rate(&candidate.task.position, &solution)?;
        Ok(record.hazard.zip(record.steady_difficulty).map(|(hazard, difficulty)| Self {
            record,
            hazard,
            difficulty,
            rating,
            puzzle_rating,
            candidate,
            solution,
        }))
    }
}

/// The FEN without its counters.
pub fn placement(position: &Position) -> String {
    position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
}
